// A thread that kills its process when memory has grown by `workerData` megabytes, or when the parent process is gone.
// Node's heap limit does not count buffers, which is where PDF.js unpacks a stream while it blocks the main thread.
import fs from "node:fs";
import { parentPort, workerData } from "node:worker_threads";

const limit = process.memoryUsage.rss() + (workerData as number) * 2 ** 20;
const parentId = process.ppid;

setInterval(() => {
  if (process.ppid === parentId) {
    if (process.memoryUsage.rss() <= limit) return;
    fs.writeSync(2, "out of memory");
  }
  process.kill(process.pid, "SIGKILL");
}, 50);
parentPort?.postMessage("watching");
