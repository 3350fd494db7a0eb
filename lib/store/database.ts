import type { ConstructorOptions } from "pg-boss";
import type { OwnSession, Prepared } from "./connections";
import type { FolderLock } from "./embedded/folder-lock";
import { openEmbedded } from "./embedded/open-embedded";
import type { Prisma, PrismaClient } from "./generated/client";
import type { SqlSession } from "./migrations";
import { openServer } from "./open-server";

export type StoreLocation = { folder: string } | { url: string };

/** PGlite runs one transaction at a time: inside a transaction, use only its client, and never wait on a model. */
export type Db = PrismaClient;
export type Json = Prisma.InputJsonValue;

export interface Database {
  db: Db;
  prepared: Prepared;
  /** With an embedded database, no other process is running batches. */
  isEmbedded: boolean;
  /** The lock on the embedded database's folder. Null for a server. */
  lock: FolderLock | null;
  queueConnection: ConstructorOptions;
  /** Runs `work` on a dedicated connection. Behind a pooler, settings and locks last only for a transaction. */
  exclusively<Value>(work: (session: SqlSession) => Promise<Value>): Promise<Value>;
  /** Opens a session that sees a snapshot of the current data until the session is released. */
  openSnapshot(): Promise<OwnSession>;
  /** Free disk space. Null for a database server. */
  freeBytes(): Promise<number | null>;
  /** Does what a server's autovacuum would. */
  vacuum(): Promise<void>;
  close(): Promise<void>;
}

/** `holder` describes this process, for the error shown to another process that finds the embedded folder locked. */
export function openDatabase(location: StoreLocation, holder: string): Promise<Database> {
  return "url" in location ? openServer(location.url) : openEmbedded(location.folder, holder);
}
