import { z } from "zod";

export const LAYERS = {
  model: "Individual to foundation model",
  agent: "Subject to agent with a persona",
  orchestration: "Group interaction to orchestration",
  prompts: "Intervention to prompts and system design",
};

export const MODES = { literal: "Literal", explicit: "Makes something explicit" };

/** What a batch's arms can differ in. */
export const FACTORS = ["model", "language", "persona"] as const;
export type Factor = (typeof FACTORS)[number];

const words = z.string().trim().min(1, "Fill this in, or remove the entry.").max(2000);

export const recordEntrySchema = z.strictObject({
  layer: z.enum(Object.keys(LAYERS) as (keyof typeof LAYERS)[]),
  choice: words.max(100),
  human: words,
  agent: words,
  mode: z.enum(Object.keys(MODES) as (keyof typeof MODES)[]),
  why: words,
  /** The entry counts as varied when the batch's arms differ in this factor. */
  factor: z.enum(FACTORS).optional(),
});

export type RecordEntry = z.output<typeof recordEntrySchema>;

/** The default record names no setting's value, so that it stays true whatever the form says. */
export const TRANSLATION_RECORD: RecordEntry[] = [
  {
    layer: "model",
    choice: "Who reasons",
    human: "A person, with a life's experience and their own attitude to risk.",
    agent:
      "The model that the settings name, or one drawn from a pool. A rule-based agent has a seeded attitude to risk instead.",
    mode: "explicit",
    why: "People differ by nature. Agents differ only as far as their models, personas and sampling do.",
    factor: "model",
  },
  {
    layer: "agent",
    choice: "Who takes part",
    human: "University students.",
    agent: "Each agent is given the persona that the settings name, or none.",
    mode: "explicit",
    why: "A model has no place in society unless it is told one.",
    factor: "persona",
  },
  {
    layer: "agent",
    choice: "Memory",
    human: "Subjects remember what they did and heard, imperfectly.",
    agent:
      "An agent sees the whole discussion, and rewrites a private memory after each round. The memory starts as the record of its time alone.",
    mode: "explicit",
    why: "A model keeps nothing from one call to the next.",
  },
  {
    layer: "agent",
    choice: "Private thought",
    human: "Subjects think before they speak.",
    agent: "An agent writes private notes and then its statement, in one reply.",
    mode: "explicit",
    why: "It gives the agent room to reason unheard, and lets a reader compare what it thought with what it said.",
  },
  {
    layer: "orchestration",
    choice: "Discussion",
    human: "Free talk around a table.",
    agent:
      "A limited number of rounds, with one statement from each in a shuffled order. The last speaker never opens the next round.",
    mode: "explicit",
    why: "Agents do not interrupt or tire, and a fixed order would favour one seat.",
  },
  {
    layer: "orchestration",
    choice: "Agreement",
    human: "A secret ballot, held when all agree to end the discussion, which must be unanimous.",
    agent: "The same. A ballot that cannot be read is asked for again, and is never counted as a vote.",
    mode: "literal",
    why: "The rule of unanimity is what the experiment tests.",
  },
  {
    layer: "prompts",
    choice: "Language",
    human: "Instructions in the subjects' own language.",
    agent: "Every prompt is rendered from the same facts. The Spanish and Mandarin texts are model-written.",
    mode: "literal",
    why: "A difference between languages should come from the language, and not from what the agents were told.",
    factor: "language",
  },
  {
    layer: "prompts",
    choice: "The veil",
    human: "Subjects choose without knowing their class, or the incomes that they will be paid from.",
    agent: "The class is dealt after the choice, and the example's incomes are scaled by a hidden multiplier.",
    mode: "literal",
    why: "Nobody can then tailor a principle to their own place.",
  },
  {
    layer: "prompts",
    choice: "Stakes",
    human: "Real money, at $1 for each $10,000 of income.",
    agent: "The agent is told what it earns at the same rate, and receives nothing.",
    mode: "explicit",
    why: "A model cannot be paid, so its stake is only described.",
  },
];
