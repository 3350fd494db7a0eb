import { parentPort, Worker, type WorkerOptions } from "node:worker_threads";
import { packageFile } from "./package-root";

type Methods = Record<string, (...args: never[]) => unknown>;

interface Request {
  id: number;
  method: string;
  args: never[];
}

/** An error loses its name and its own fields between threads, so they travel beside it. */
type Reply = { id: number; value: unknown } | { id: number; error: { name: string; message: string; cause?: unknown } };

/** The other end of a `Thread`. */
export function answerCalls(methods: Methods): void {
  async function replyTo({ id, method, args }: Request): Promise<Reply> {
    try {
      return { id, value: await methods[method]?.(...args) };
    } catch (thrown) {
      const { name = "Error", message = String(thrown), cause, code, stack } = thrown as NodeJS.ErrnoException;
      return { id, error: { name, message, cause, ...{ code, stack } } };
    }
  }
  parentPort?.on(
    "message",
    (request: Request) => void replyTo(request).then((reply) => parentPort?.postMessage(reply)),
  );
}

/** A built script on a thread that keeps its state between calls. It holds the process open only while a call waits. */
export class Thread<Api extends Methods> {
  private readonly worker: Worker;
  private readonly waiting = new Map<number, { resolve(value: never): void; reject(error: Error): void }>();
  private nextId = 0;
  private ending: Error | undefined;

  constructor(script: string, options: WorkerOptions = {}) {
    this.worker = new Worker(packageFile("dist", script), { execArgv: [], ...options })
      .on("message", (reply: Reply) => this.settle(reply))
      .on("error", (error) => this.end(error))
      .on("exit", () => this.end(new Error(`The thread of ${script} has stopped.`)));
  }

  get isAlive(): boolean {
    return this.ending === undefined;
  }

  call<Name extends keyof Api & string>(
    method: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.ending) throw this.ending;
      const id = this.nextId++;
      this.worker.postMessage({ id, method, args });
      this.waiting.set(id, { resolve, reject });
      this.worker.ref();
    });
  }

  async stop(): Promise<void> {
    this.end(new Error("The thread was stopped."));
    await this.worker.terminate();
  }

  private settle(reply: Reply): void {
    const caller = this.waiting.get(reply.id);
    this.waiting.delete(reply.id);
    if (this.waiting.size === 0) this.worker.unref();
    if ("error" in reply) caller?.reject(Object.assign(new Error(), reply.error));
    else caller?.resolve(reply.value as never);
  }

  private end(error: Error): void {
    this.ending ??= error;
    for (const { reject } of this.waiting.values()) reject(this.ending);
    this.waiting.clear();
  }
}
