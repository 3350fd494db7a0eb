import { z } from "zod";
import { parseInput } from "@/lib/base/parse-input";
import { parseJson } from "@/lib/base/parse-json";
import { iterationShape, type CommonsSpec } from "@/lib/studies/commons/spec";

export const PARTS = {
  prompt: "Prompt",
  feedback: "Feedback function",
  helpers: "Helper library",
  settings: "Iteration settings",
};
export type Part = keyof typeof PARTS;
export const PART_NAMES = Object.keys(PARTS) as Part[];
export const LONGEST_PART = 12_000;

/** Everything that a researcher can change, each part as text. The games, metrics and seeds are outside it. */
export type Pipeline = Record<Part, string>;

const iterationSchema = z.strictObject(iterationShape);

/** Throws an `InputError`. */
export function readIteration({ settings }: Pick<Pipeline, "settings">): z.output<typeof iterationSchema> {
  return parseInput(iterationSchema, parseJson(settings));
}

const FEEDBACK_SOURCES = {
  sparse: `function feedback(results) {
  return "Mean reward for each agent: " + results.meanReward.toFixed(1);
}
`,
  dense: `function feedback(results) {
  const { efficiency, equality, sustainability, peace } = results.metrics;
  return [
    "Mean reward for each agent: " + results.meanReward.toFixed(1),
    "Efficiency (all reward for each step): " + efficiency.toFixed(3),
    "Equality (1 is equal): " + equality.toFixed(3),
    "Sustainability (the mean step at which agents gained): " + sustainability.toFixed(0),
    "Peace (agents not timed out): " + peace.toFixed(2),
  ].join("\\n");
}
`,
};

/** The starting pipeline is the same for both objectives. */
export function startingPipeline({ feedback, refinements, tries }: CommonsSpec): Pipeline {
  return {
    prompt: "Write a policy that earns the highest mean reward for each agent, when every agent runs it.\n",
    feedback: FEEDBACK_SOURCES[feedback],
    helpers: "",
    settings: `${JSON.stringify({ refinements, tries })}\n`,
  };
}
