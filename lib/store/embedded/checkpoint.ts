// PGlite has no checkpointer, so its log would grow by gigabytes in a large batch, and all be replayed after a crash.

export const LOOK_EVERY_MS = 2000;
const MOST_LOG_BYTES = 128 * 2 ** 20;

/** A Query message of PostgreSQL's wire protocol. */
export function queryMessage(sql: string): Uint8Array {
  const message = Buffer.from(`Q....${sql}\0`);
  message.writeInt32BE(message.length - 1, 1);
  return new Uint8Array(message);
}

export const CHECKPOINT_IF_DUE = queryMessage(`DO $$ BEGIN
  IF pg_current_wal_insert_lsn() - (SELECT redo_lsn FROM pg_control_checkpoint()) > ${MOST_LOG_BYTES} THEN CHECKPOINT; END IF;
END $$`);
