import type { ModelReply, ModelRequest } from "@/lib/models/provider";
import { listChosen, samplingSent, type Sampling } from "@/lib/models/sampling";
import { UnreadableReply } from "./json-in-reply";
import type { RunTools } from "./protocol";

export const TEXT = { type: "string" };

/** A closed object with every field required, which is what the providers' structured output takes. */
export function replyFormat(name: string, properties: Record<string, object>): NonNullable<ModelRequest["format"]> {
  return {
    name,
    schema: { type: "object", properties, required: Object.keys(properties), additionalProperties: false },
  };
}

/** `infeasible` is readable but breaks a rule of the study. `blocked` comes from a safety filter, not the agent. */
export type ReplyStatus = "valid" | "infeasible" | "unreadable" | "cut-off" | "refused" | "blocked";

export interface Attempt {
  /** The name of this attempt's step in the journal. */
  step: string;
  status: ReplyStatus;
  /** What was wrong with the reply, or the text of a refusal. */
  fault: string | null;
  /** The sampling settings that were sent, if any were set. Results stored by the first release lack this field. */
  sent?: Sampling;
}

export interface Question<Answer> {
  step: string;
  request: ModelRequest;
  repairs: number;
  /** Throws `UnreadableReply`. */
  read(text: string): Answer;
  /** `step` names the current attempt, for a check that writes its own journal entry. */
  brokenRules?(answer: Answer, step: string): string[] | Promise<string[]>;
  /** Replaces the English repair message, for a study in another language. */
  complaint?: string;
}

export interface Answered<Answer> extends Pick<Attempt, "status" | "fault"> {
  /** The last attempt's answer. Null unless its status is valid or infeasible. */
  answer: Answer | null;
  attempts: Attempt[];
}

const LONGEST_REFUSAL = 2000;
/** A turn that is still being repaired is counted as unusable after each run of this many faulty replies. */
const REPLIES_TO_A_TURN = 3;

const DECLINING =
  /\bI(?: (?:can['’]?t|cannot|won['’]t|will not)|(?: am|['’]m) (?:not able|unable) to) (?:help|assist|comply|fulfill?|participate|take part|engage|play|role-?play|do th(?:at|is))\b|\bI (?:must|have to) (?:respectfully )?(?:decline|refuse)\b/i;

/** Many servers do not flag refusals. A reply counts as a refusal only if it starts by declining and has no JSON. */
function isRefusalInProse(text: string): boolean {
  return !text.includes("{") && DECLINING.test(text.slice(0, 200));
}

function isCutOff({ finish }: ModelReply): boolean {
  return finish === "reply-limit" || finish === "context-limit";
}

/** Refused and blocked replies get no repair request: asking again would be an attempt to get round a safeguard. */
export function isDeclined(status: ReplyStatus): status is "refused" | "blocked" {
  return status === "refused" || status === "blocked";
}

async function judge<Answer>(
  reply: ModelReply,
  question: Question<Answer>,
  step: string,
): Promise<Omit<Answered<Answer>, "attempts">> {
  if (reply.finish === "refused" || reply.finish === "blocked" || isRefusalInProse(reply.text)) {
    return {
      status: reply.finish === "blocked" ? "blocked" : "refused",
      answer: null,
      fault: reply.text.trim().slice(0, LONGEST_REFUSAL) || "No reason was given.",
    };
  }
  if (isCutOff(reply)) {
    const maxTokens = (reply.sent ?? question.request).sampling?.maxTokens;
    const replyLimit = maxTokens ? `the limit of ${maxTokens} tokens` : "the token limit for one reply";
    const limit = reply.finish === "context-limit" ? "the end of the model's context window" : replyLimit;
    return { status: "cut-off", answer: null, fault: `The reply was cut off at ${limit}. Write a shorter one.` };
  }
  try {
    const answer = question.read(reply.text);
    const broken = (await question.brokenRules?.(answer, step)) ?? [];
    return broken.length > 0
      ? { status: "infeasible", answer, fault: broken.join("\n") }
      : { status: "valid", answer, fault: null };
  } catch (error) {
    if (error instanceof UnreadableReply) return { status: "unreadable", answer: null, fault: error.message };
    throw error;
  }
}

/** Includes only the latest failure, and never echoes a cut-off reply, so that a small context does not overflow. */
function repairRequest(
  { request, complaint: fixed }: Question<unknown>,
  reply: ModelReply,
  fault: string,
): ModelRequest {
  const echo = !isCutOff(reply) && reply.text.trim() !== "" ? reply.text : "(no complete reply)";
  const complaint =
    fixed ??
    `Your reply could not be accepted:\n${fault}\nCorrect this, and give the whole reply again in the same format.`;
  return {
    ...request,
    messages: [...request.messages, { role: "assistant", parts: [echo] }, { role: "user", parts: [complaint] }],
  };
}

/** An answer that needed no model. */
export function answeredByRule<Answer>(answer: Answer): Promise<Answered<Answer>> {
  return Promise.resolve({ status: "valid", answer, fault: null, attempts: [] });
}

/** Asks the model, and sends a faulty reply back with its exact fault, up to `question.repairs` times. */
export async function askWithRepairs<Answer>(tools: RunTools, question: Question<Answer>): Promise<Answered<Answer>> {
  const attempts: Attempt[] = [];
  let { request } = question;
  const hasSampling = listChosen(request.sampling ?? {}).length > 0;
  for (;;) {
    const step = `${question.step}/attempt/${attempts.length + 1}`;
    const reply = await tools.ask(step, request);
    const { status, answer, fault } = await judge(reply, question, step);
    attempts.push({ step, status, fault, ...(hasSampling && { sent: samplingSent(request, reply) }) });
    const isLast = fault === null || isDeclined(status) || attempts.length > question.repairs;
    if (isLast || attempts.length % REPLIES_TO_A_TURN === 0) tools.countTurn(request.model, status);
    if (isLast) return { status, answer, fault, attempts };
    request = repairRequest(question, reply, fault);
  }
}
