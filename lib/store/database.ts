import type { ConstructorOptions } from "pg-boss";
import type { OwnSession, Prepared } from "./connections";
import type { FolderLock } from "./embedded/folder-lock";
import { openEmbedded } from "./embedded/open-embedded";
import type { Prisma, PrismaClient } from "./generated/client";
import type { SqlSession } from "./migrations";
import { openServer } from "./open-server";

export type StoreLocation = { folder: string } | { url: string };

/** PGlite runs one transaction at a time: inside a transaction, use its own client alone, and never wait on a model. */
export type Db = PrismaClient;
export type Json = Prisma.InputJsonValue;

export interface Database {
  db: Db;
  prepared: Prepared;
  /** Then this process is the only one at work. */
  isEmbedded: boolean;
  /** The embedded database's. */
  lock: FolderLock | null;
  queueConnection: ConstructorOptions;
  /** One connection for this work alone. Behind a pooler, its settings and locks last only as long as a transaction. */
  exclusively<Value>(work: (session: SqlSession) => Promise<Value>): Promise<Value>;
  /** A session that sees the data as it is now, until it is released. */
  freeze(): Promise<OwnSession>;
  /** Null where the disk is the server's. */
  freeBytes(): Promise<number | null>;
  /** Does what a server's autovacuum would. */
  tidy(): Promise<void>;
  close(): Promise<void>;
}

/** `holder` names this process to another that finds the embedded folder locked. */
export function openDatabase(location: StoreLocation, holder: string): Promise<Database> {
  return "url" in location ? openServer(location.url) : openEmbedded(location.folder, holder);
}
