// Ollama cuts a prompt that outgrows its context, and answers as if it had read it all. Only its count of tokens shows it.
import { formatCount } from "@/lib/base/wording";
import { measurePrompt, type PromptSize } from "./prompt-size";
import { UNKNOWN_USAGE, type ModelReply, type ModelRequest, type Usage } from "./provider";
import { isProviderFault, ProviderFault } from "./provider-fault";
import type { Try } from "./send-call";

/** No context is smaller, and in a shorter prompt the guesses are rough. */
const SMALLEST_JUDGED = 330;
const PADDING = "Ignore this line. ".repeat(40);
/** Far fewer than the padding has. */
const LEAST_GROWTH = 40;
/** Calls after which a model's tokens per unit of text are known well enough to notice a fall of `FALL`. */
const [ENOUGH_CALLS, FALL] = [3, 0.95];

/** The same prompt with a longer first message, asking for next to no reply. A server that read the first whole counts more for it. */
function lengthened(request: ModelRequest): ModelRequest {
  const messages = request.messages.map(({ role, parts }, at) => ({
    role,
    parts: at === 0 ? [...parts, PADDING] : parts,
  }));
  return { ...request, messages, sampling: { ...request.sampling, maxTokens: 16 } };
}

function cutPromptFault(model: string, usage: Usage): ProviderFault {
  return new ProviderFault(
    `${model} read only ${formatCount(usage.input ?? 0)} tokens of a longer prompt, so its context is too small. That reply is billed, but is not used. ` +
      "Give the model a context of 8,192 tokens or more (OLLAMA_CONTEXT_LENGTH for Ollama, --ctx-size for llama.cpp), and the turn is asked again.",
    "pause",
    { cost: usage },
  );
}

/** One model's counts for prompts that it read whole. */
export class PromptCounts {
  private calls = 0;
  private least = Infinity;
  private most = { count: 0, byLength: 0 };
  private highestRate = 0;
  private readonly lowestRate: PromptSize = { byLength: Infinity, byPieces: Infinity };

  /** `doubtful` is a count that may be the edge of the context, which a longer prompt would show. */
  judge(request: ModelRequest, count: number): "whole" | "doubtful" | "cut" {
    const { byLength, byPieces } = measurePrompt(request);
    // No tokeniser takes more than six characters of prose to a token, or merges pieces.
    const fewest = Math.min(byLength / 1.5, byPieces * 0.8);
    if (fewest < SMALLEST_JUDGED) return "whole";
    if (count < fewest) return "cut";
    const { lowestRate, calls } = this;
    const expected =
      calls > 0 ? FALL * Math.min(lowestRate.byLength * byLength, lowestRate.byPieces * byPieces) : byPieces;
    // Of a repair, Ollama drops the whole first message, which leaves a count well short of the context.
    const isOneCount = this.least === count && this.most.count === count;
    if (request.messages.length > 1 && count < expected && !isOneCount) return "doubtful";
    const isRepeat = count === this.most.count && byLength > this.most.byLength + LEAST_GROWTH;
    if (count <= this.most.count && !isRepeat) return "whole";
    // A prompt that counts as densely as any before it has lost nothing, however round its count.
    if (!isRepeat && this.calls >= ENOUGH_CALLS && count >= this.highestRate * byLength * 0.995) return "whole";
    if (count % 1024 === 0 || count % 1024 === 1023) return "doubtful";
    // A server that has only ever given one count may be giving it for everything, even for prompts far too short for it.
    if (this.least >= count) return isRepeat && count < byPieces && this.highestRate < 2 ? "doubtful" : "whole";
    return isRepeat || count % 1000 === 0 || (calls >= ENOUGH_CALLS && count < expected) ? "doubtful" : "whole";
  }

  accept(request: ModelRequest, count: number): void {
    const size = measurePrompt(request);
    this.calls++;
    this.highestRate = Math.max(this.highestRate, count / size.byLength);
    this.least = Math.min(this.least, count);
    if (count > this.most.count) this.most = { count, byLength: size.byLength };
    for (const guess of ["byLength", "byPieces"] as const)
      this.lowestRate[guess] = Math.min(this.lowestRate[guess], count / size[guess]);
  }
}

/** Throws unless the server read the whole prompt. A doubt is settled by one more request, which is billed. */
export async function checkPrompt(
  request: ModelRequest,
  usage: Usage,
  counts: PromptCounts,
  ask: (request: ModelRequest) => Promise<ModelReply>,
  started: Try,
): Promise<void> {
  const count = usage.input;
  if (count === null) return;
  const verdict = counts.judge(request, count);
  if (verdict === "cut") throw cutPromptFault(request.model, usage);
  if (verdict === "doubtful") {
    const longer = await ask(lengthened(request)).catch(async (error: unknown) => {
      if (!isProviderFault(error)) throw error;
      const { cost = "free" } = error.details;
      if (cost !== "free") await started.billCheck(cost === "unknown" ? UNKNOWN_USAGE : cost);
      // A server that rejects a prompt for its length cuts none. After any other fault, the doubt stands.
      if (error.remedy === "fail") return null;
      throw new ProviderFault(error.message, error.remedy, { ...error.details, cost: usage });
    });
    if (longer) await started.billCheck(longer.usage);
    // A count that falls shows that only the padding was too much.
    if (Math.abs((longer?.usage.input ?? Infinity) - count) < LEAST_GROWTH) throw cutPromptFault(request.model, usage);
  }
  counts.accept(request, count);
}
