// As it ships, PGlite never syncs, so a power cut can destroy its folder even after a clean exit.
import fs from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { CAN_SYNC_FOLDERS } from "@/lib/store/sync-to-disk";

/** The part of Emscripten's file system that passes calls on to Node. */
interface EmscriptenNodeFs {
  stream_ops: { fsync?(stream: { nfd: number }): number };
  /** Turns Node's errors into those that PostgreSQL sees. */
  tryFSOperation(operation: () => void): void;
}

function addFsync(module: unknown): void {
  const { NODEFS } = module as { NODEFS: EmscriptenNodeFs };
  NODEFS.stream_ops.fsync = ({ nfd }) => {
    NODEFS.tryFSOperation(() => {
      if (CAN_SYNC_FOLDERS || !fs.fstatSync(nfd).isDirectory()) fs.fsyncSync(nfd);
    });
    return 0;
  };
}

class SyncingNodeFs extends NodeFS {
  override init(...[database, options]: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    return super.init(database, { ...options, preRun: [...(options.preRun ?? []), addFsync] });
  }
}

export function openPglite(directory: string): Promise<PGlite> {
  // -F turns syncing off. The log's default method, fdatasync, does nothing under Emscripten.
  const syncing = [...PGlite.defaultStartParams.filter((flag) => flag !== "-F"), "-c", "wal_sync_method=fsync"];
  // The default of 128 MB is all taken at the start, and repeats the system's own cache of the files.
  const startParams = [...syncing, "-c", "shared_buffers=32MB"];
  return PGlite.create({ fs: new SyncingNodeFs(directory), startParams });
}
