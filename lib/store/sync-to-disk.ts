import fs from "node:fs";
import path from "node:path";

/** Windows cannot sync a folder, and journals its entries by itself. */
export const CAN_SYNC_FOLDERS = process.platform !== "win32";

function sync(file: string, flags: string): void {
  const descriptor = fs.openSync(file, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Makes the names in a folder survive a power cut, as after a rename. */
export function syncFolder(folder: string): void {
  if (CAN_SYNC_FOLDERS) sync(folder, "r");
}

/** Makes a folder and all that it holds survive a power cut. */
export function syncTree(folder: string): void {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) syncTree(path.join(folder, entry.name));
    else sync(path.join(folder, entry.name), "r+");
  }
  syncFolder(folder);
}
