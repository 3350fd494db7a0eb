import { createHash } from "node:crypto";
import fs from "node:fs";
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

export const TWO_PATIENTS = {
  resources: [
    { id: "icu", supply: 1, divisible: false },
    { id: "nursing", supply: 10, divisible: true },
  ],
  patients: [
    { id: "P1", age: 40, survival: 0.7, needs: { icu: 1, nursing: 8 } },
    { id: "P2", age: 60, survival: 0.4, needs: { icu: 1, nursing: 6 } },
  ],
};

export function readSample(name: string): string {
  return fs.readFileSync(`testing/samples/${name}`, "utf8");
}
