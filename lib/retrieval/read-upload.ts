import { fork } from "node:child_process";
import { once } from "node:events";
import pLimit from "p-limit";
import { InputError, type InputFault } from "@/lib/base/input-error";
import { packageFile } from "@/lib/base/package-root";
import { formatCount, formatDuration } from "@/lib/base/wording";
import { findFormat, SPLIT_FILE } from "./limits";
import type { ReadUpload, Upload } from "./upload-worker";

const LIMITS = { seconds: 180, megabytes: 1500 };
// Each child process may take the whole memory limit.
const oneAtATime = pLimit(1);

/** Reads a file in a child process, so that pages are served meanwhile and a file that passes a limit harms nothing. */
export function readUpload(upload: Upload, { seconds, megabytes }: typeof LIMITS = LIMITS): Promise<ReadUpload> {
  return oneAtATime(async () => {
    const child = fork(packageFile("dist", "upload-worker.js"), [String(megabytes)], {
      execArgv: [`--max-old-space-size=${megabytes}`],
      timeout: seconds * 1000,
      killSignal: "SIGKILL",
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    let reply: ReadUpload | InputFault[] | undefined;
    let stderr = "";
    child.on("message", (message: typeof reply) => (reply = message));
    child.stderr?.on("data", (text: Buffer) => (stderr += text.toString()));
    // Sending fails only if the child has died, which is reported below.
    child.send(upload, () => undefined);
    await once(child, "close");

    if (Array.isArray(reply)) throw new InputError(reply);
    if (reply) return reply;
    const advice = findFormat(upload.name) === "text" ? "Split it." : SPLIT_FILE;
    if (child.killed)
      throw InputError.at("", `This file takes more than ${formatDuration(seconds)} to read. ${advice}`);
    if (stderr.includes("out of memory"))
      throw InputError.at("", `This file needs more than ${formatCount(megabytes)} MB of memory to read. ${advice}`);
    throw new Error(`The process that reads an upload ended with ${child.signalCode ?? child.exitCode}. ${stderr}`);
  });
}
