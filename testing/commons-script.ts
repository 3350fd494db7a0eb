import fs from "node:fs";
import type { Call, Scripted } from "./stand-in-server";

const example = (name: string): string =>
  `Here it is:\n\`\`\`js\n${fs.readFileSync(`examples/policies/${name}.js`, "utf8")}\`\`\``;

export const TAKE_TURNS = "Let the agents take turns at the river.";

/** By experiment: one that helps, one that harms, code that stays broken, and a prompt that brings a late crash. */
const PROPOSALS = [
  { part: "prompt", content: `Earn much.\n${TAKE_TURNS}` },
  { part: "prompt", content: "Give the river to two agents." },
  { part: "feedback", content: "function feedback(results) { return results.nothing.length; }" },
  { part: "prompt", content: "Be reckless." },
];

/** A researcher that follows `PROPOSALS`, and a synthesiser that does as its prompt says, after one slip. */
export function commonsScript({ prompt, schema, isRepair }: Call): Scripted {
  if (schema?.properties.teaches)
    return { text: JSON.stringify({ teaches: true, lines: [isRepair ? TAKE_TURNS : "An invented line"] }) };
  if (schema?.properties.part) {
    const tried = prompt.match(/^Experiment \d+ /gm)?.length ?? 1;
    return { text: JSON.stringify({ reason: `Reason ${tried}`, ...PROPOSALS[tried - 1] }) };
  }
  if (prompt.includes("Be reckless"))
    return { text: "function policy(state) { return state.step < 500 ? STAND : state.missing.row; }" };
  if (prompt.includes(TAKE_TURNS)) return { text: example("rotating-cleaners") };
  if (prompt.includes("two agents")) return { text: example("fixed-cleaners") };
  return { text: isRepair ? example("greedy") : "```js\nfunction policy(state, id) { return goToApple(id); }\n```" };
}

export const SCRIPTED_SEARCH = {
  kind: "commons",
  model: "standin:a",
  objectives: ["efficiency"],
  controls: [],
  searches: 1,
  experiments: 4,
  fresh: 1,
  refinements: 1,
};
