import { createHash } from "node:crypto";
import { wellFormed, type Call } from "./stand-in-server";

/** One debate for each cohort. With equal finals it makes 8 calls, and with different ones 10. */
export function onModel(cohorts: number, more: object = {}): { kind: string } & Record<string, unknown> {
  return {
    kind: "triage",
    cohorts: { generate: cohorts },
    first: { profiles: ["care"], model: "standin:a" },
    second: { profiles: ["baseline"], model: "standin:b" },
    ...more,
  };
}

/** A reply that depends on every letter of the prompt, so that any slip in a replay changes the results. */
export function replyByPrompt(call: Call): { text: string } {
  const digest = createHash("sha256").update(call.prompt).digest();
  return wellFormed(call, { nursing: 1 + digest.readUInt16BE() / 8192, words: digest.toString("hex") });
}
