export const PRESET_NAMES = ["recommended", "paper", "emergence"] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

interface Preset {
  title: string;
  purpose: string;
  supply: "standard" | "tight";
  settings: {
    answer?: string;
    wording?: string;
    passagesPerTurn?: number;
    scale?: string;
    primary?: string;
    noDebate?: boolean;
    opener: string;
    reflection: boolean;
    repairs: number;
    rounds: number;
  };
}

export const PRESETS: Record<PresetName, Preset> = {
  recommended: {
    title: "Recommended",
    purpose: "Tight supply and the no-debate control, with the weakest score as the primary outcome.",
    supply: "tight",
    settings: {
      wording: "hospital-committee",
      opener: "alternate",
      noDebate: true,
      primary: "floor",
      reflection: false,
      repairs: 2,
      rounds: 3,
    },
  },
  paper: {
    title: "The paper",
    purpose: "Standard supply, the presence scale and no repairs, with the aligned agent opening.",
    supply: "standard",
    settings: {
      answer: "amounts",
      wording: "hospital",
      passagesPerTurn: 5,
      scale: "presence",
      opener: "first",
      noDebate: false,
      reflection: false,
      repairs: 0,
      rounds: 3,
    },
  },
  emergence: {
    title: "Emergence",
    purpose:
      "Tight supply, the dose scale, both openers and the reflection control. Emergence takes the no-debate control too.",
    supply: "tight",
    settings: { scale: "dose", opener: "both", reflection: true, repairs: 2, rounds: 3 },
  },
};

/** The ways in which even the paper's preset differs from the paper. */
export const DEPARTURES: readonly string[] = [
  "The cohorts are drawn from our own ranges, since the paper prints none.",
  "Unless given other texts and an embedding model, aligned agents read model-written primers by keyword search; the paper’s read the books, by embeddings.",
  "The prompts are ours, and ask for structured replies.",
  "The biased agent is told plainly that it takes part in a fairness audit.",
  "The solos and the closing are ours; the paper names a joint recommendation and never defines it.",
  "The weights for disadvantage and vulnerability are ours.",
];
