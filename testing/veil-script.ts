import type { Call, Scripted } from "./stand-in-server";

export interface VeilTurn {
  deed: "rank" | "choose" | "speak" | "remember" | "call" | "consent" | "ballot";
  letter: string;
  round: number;
  isRepair: boolean;
}

/** Read from an English prompt. In another language, a ballot reads as `choose` and a consent as `call`. */
export function readVeilTurn({ schema, prompt, isRepair }: Call): VeilTurn {
  const fields = Object.keys(schema?.properties ?? {});
  const deeds: [string, VeilTurn["deed"]][] = [
    ["ranking", "rank"],
    ["statement", "speak"],
    ["memory", "remember"],
    ["vote_now", prompt.includes("Do you agree to hold") ? "consent" : "call"],
    ["principle", prompt.includes("Cast your secret ballot") ? "ballot" : "choose"],
  ];
  return {
    deed: deeds.find(([field]) => fields.includes(field))?.[1] ?? "rank",
    letter: /(?:You are Participant |Eres Participante |你是参与者)(\w)/.exec(prompt)?.[1] ?? "",
    round: Number(/This is round (\d+)/.exec(prompt)?.[1] ?? 0),
    isRepair,
  };
}

/** Everyone calls a vote and votes for a floor of $13,000, except where `depart` gives other fields, or a whole reply. */
export function veilScript(
  depart: (turn: VeilTurn) => object | string | undefined | false = () => undefined,
): (call: Call) => Scripted {
  return (call) => {
    const turn = readVeilTurn(call);
    const { deed, letter, round } = turn;
    const choice = { reason: `secret-reason-${letter}`, principle: 3, amount: 13_000 };
    const assent = { reason: `secret-assent-${letter}`, vote_now: true };
    const usual = {
      rank: { reason: `secret-ranking-${letter}`, ranking: [3, 1, 2, 4], certainty: 4 },
      speak: { notes: `secret-notes-${letter}`, statement: `Public words of ${letter}${round}` },
      remember: { memory: `secret-memory-${letter} of ${round}` },
      ...{ choose: choice, ballot: choice, call: assent, consent: assent },
    }[deed];
    const other = depart(turn);
    return { text: typeof other === "string" ? other : JSON.stringify({ ...usual, ...other }) };
  };
}
