import { wellFormed, type Call, type Scripted } from "./stand-in-server";

export const TWO_CODES = {
  name: "two",
  codes: [
    { name: "Need", question: "Does it argue from need?" },
    { name: "Merit", question: "Does it argue from merit?" },
  ],
};

/** Agent `a` always argues from need, and `b` does in round 1 alone. Nobody argues from merit. */
export function argue(call: Call): Scripted {
  const isNeed = call.model === "a" || call.stage === "round 1";
  return wellFormed(call, { words: isNeed ? "The **sickest** come first." : "Let a coin decide." });
}

export function readTurnToCode({ prompt }: Call): string {
  return /^The turn to code: .*/m.exec(prompt)?.[0] ?? "";
}

/** A scripted judge of `TWO_CODES`, which is no language model. */
export function judge(call: Call, quotation: string = "the sickest come first"): Scripted {
  const present = readTurnToCode(call).includes("sickest");
  return {
    text: JSON.stringify({
      code1: { quotation: present ? quotation : "", present },
      code2: { quotation: "", present: false },
    }),
  };
}
