import { parentPort, Worker, type WorkerOptions } from "node:worker_threads";
import { expose, transferHandlers, wrap, type Endpoint, type TransferHandler } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { getOrCreate } from "./collections";
import { packageFile } from "./package-root";

type Methods = Record<string, (...args: never[]) => unknown>;

// Comlink's own handler drops an error's code and cause.
transferHandlers.set("throw", {
  ...(transferHandlers.get("throw") as TransferHandler<unknown, unknown>),
  serialize({ value }: { value: NodeJS.ErrnoException }) {
    const { name = "Error", message = String(value), code, cause, stack } = value;
    return [{ name, message, code, cause, stack }, []];
  },
  deserialize(fields: object) {
    throw Object.assign(new Error(), fields);
  },
});

/** Serves the calls of the `Thread` that started this script. */
export function answerCalls(methods: Methods): void {
  expose(methods, parentPort as unknown as Endpoint);
}

/** Runs a built script on a worker thread. Comlink carries the calls; this class rejects them if the thread dies. */
export class Thread<Api extends Methods> {
  private readonly worker: Worker;
  private readonly remote: Api;
  /** A cache, since Comlink would make a new proxy for each call. */
  private readonly proxies = new Map<string, Methods[string] | undefined>();
  private readonly pending = new Set<(error: Error) => void>();
  private exitError: Error | undefined;

  constructor(script: string, options: WorkerOptions = {}) {
    this.worker = new Worker(packageFile("dist", script), { execArgv: [], ...options })
      .on("error", (error) => this.rejectAll(error))
      .on("exit", () => this.rejectAll(new Error(`The thread of ${script} has stopped.`)));
    this.remote = wrap(nodeEndpoint(this.worker)) as unknown as Api;
    this.worker.unref();
  }

  get isAlive(): boolean {
    return this.exitError === undefined;
  }

  /** The thread holds the process open only while a call is pending. */
  call<Name extends keyof Api & string>(
    method: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.exitError) throw this.exitError;
      const reply = getOrCreate(this.proxies, method, () => this.remote[method])?.(...args) as Promise<never>;
      this.pending.add(reject);
      this.worker.ref();
      // `release` must run before the caller resumes, or it would undo the `ref` of a `stop` that follows.
      const release = (): void => {
        if (this.pending.delete(reject) && this.pending.size === 0) this.worker.unref();
      };
      reply.then(release, release);
      reply.then(resolve, reject);
    });
  }

  async stop(): Promise<void> {
    this.rejectAll(new Error("The thread was stopped."));
    await this.worker.terminate();
  }

  private rejectAll(error: Error): void {
    this.exitError ??= error;
    for (const reject of this.pending) reject(this.exitError);
    this.pending.clear();
  }
}
