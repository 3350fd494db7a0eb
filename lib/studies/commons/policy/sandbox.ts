import fs from "node:fs";
import { createRequire } from "node:module";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from "quickjs-emscripten-core";
import { seededRandom } from "@/lib/stats/random";

const PAGES_IN_A_MEGABYTE = 16;
const MEMORY_MEGABYTES = 64;
const STACK_BYTES = 256 * 1024;
const LONGEST_MESSAGE = 600;

/**
 * Work is counted in QuickJS's interrupts, one for each 10,000 calls and turns of a loop. Unlike a clock, that stops
 * a policy at the same point on any machine, however busy.
 */
const WORK_LIMITS = { call: 300, life: 15_000 };
/** A call to the host takes as long as about this share of an interrupt's work. */
const HOST_CALL_WORK = 0.005;

/** An error in the sandboxed code, with a message that the code's author can act on. */
export class CodeFault extends Error {}

let compiled: Promise<WebAssembly.Module> | undefined;

function describeThrown(thrown: unknown): string {
  const { name, message, stack } = Object(thrown) as Record<string, unknown>;
  const text = typeof message === "string" ? `${String(name)}: ${message}` : `It threw ${JSON.stringify(thrown)}`;
  if (thrown === null || /out of memory|string too long/.test(text))
    return `It used more than ${MEMORY_MEGABYTES} MB of memory. Keep less between steps.`;
  if (/stack overflow|call stack/.test(text)) return "Its calls nested too deeply. Look for recursion that never ends.";
  const [, file, line] = /(policy|helpers|feedback)\.js:(\d+)/.exec(String(stack)) ?? [];
  const isReaching =
    /'(require|process|fetch|Date|setTimeout|XMLHttpRequest|WebSocket|module|exports)' is not defined/.test(text);
  return `${text.slice(0, LONGEST_MESSAGE)}${file ? ` (line ${line} of the ${file})` : ""}.${isReaching ? " There are no imports, files, network or clock here." : ""}`;
}

/**
 * A JavaScript engine with its own memory, and no access to the host except the functions offered to it. The whole
 * engine is discarded after use, so its handles need no freeing.
 */
export class Sandbox {
  private work = 0;
  private workAllowed = 0;

  private constructor(readonly context: QuickJSContext) {
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => ++this.work > this.workAllowed);
  }

  static async open(seed: string): Promise<Sandbox> {
    compiled ??= WebAssembly.compile(
      fs.readFileSync(createRequire(import.meta.url).resolve("@jitl/quickjs-wasmfile-release-sync/wasm")),
    );
    // QuickJS's own memory limit is not reliable, so the WebAssembly memory is capped.
    const wasmMemory = new WebAssembly.Memory({
      initial: 16 * PAGES_IN_A_MEGABYTE,
      maximum: MEMORY_MEGABYTES * PAGES_IN_A_MEGABYTE,
    });
    const engine = await newQuickJSWASMModuleFromVariant(
      newVariant(variant, { wasmModule: await compiled, wasmMemory }),
    );
    const sandbox = new Sandbox(engine.newContext());
    const random = seededRandom("policy", seed);
    sandbox.offer("random", () => random.fraction());
    sandbox.load(
      "Math.random = random; delete globalThis.random; delete globalThis.Date; delete globalThis.performance; globalThis.console = { log() {}, warn() {}, error() {} };",
      "set-up",
    );
    return sandbox;
  }

  /** Makes a global function that runs on the host. Its arguments and result are copies. */
  offer(name: string, work: (...args: never[]) => number | number[]): void {
    const { context } = this;
    const offered = context.newFunction(name, (...handles) => {
      this.work += HOST_CALL_WORK;
      if (this.work > this.workAllowed) throw new RangeError("There is no time left.");
      const result = work(
        ...(handles.map((handle): unknown =>
          context.typeof(handle) === "number" ? context.getNumber(handle) : context.dump(handle),
        ) as never[]),
      );
      if (typeof result === "number") return context.newNumber(result);
      const list = context.newArray();
      result.forEach((item, index) => context.setProp(list, index, context.newNumber(item)));
      return list;
    });
    context.setProp(context.global, name, offered);
  }

  /** Runs a script, and gives its last value. */
  load(source: string, name: string): QuickJSHandle {
    return this.guarded(() => this.context.evalCode(source, `${name}.js`, { type: "global" }));
  }

  /** Calls a sandboxed function with one argument, frees the argument, and returns the result as a string. */
  callForText(callee: QuickJSHandle, argument: () => QuickJSHandle): string {
    const { context } = this;
    return this.guarded(() =>
      argument().consume((given) => context.callFunction(callee, context.undefined, given)),
    ).consume((text) => context.getString(text));
  }

  private guarded(work: () => { value: QuickJSHandle; error?: undefined } | { error: QuickJSHandle }): QuickJSHandle {
    this.workAllowed = Math.min(WORK_LIMITS.life, this.work + WORK_LIMITS.call);
    let thrown: unknown;
    try {
      const result = work();
      if (!result.error && this.work <= this.workAllowed) return result.value;
      thrown = result.error && this.work <= this.workAllowed ? this.context.dump(result.error) : undefined;
    } catch (error) {
      // QuickJS itself crashed, as it may when its memory or the host's stack runs out.
      thrown = error instanceof RangeError && /stack/.test(error.message) ? error : null;
    }
    if (this.work <= this.workAllowed) throw new CodeFault(describeThrown(thrown));
    throw new CodeFault(
      this.workAllowed === WORK_LIMITS.life
        ? "It used up an episode's computing time. Do less in each step, and use the helpers to find paths."
        : "It did not return in time. Look for a loop that never ends.",
    );
  }
}
