import { mean } from "@/lib/stats/moments";
import { DIRTY_LIMIT, EPISODE_STEPS, GAMES, TIMEOUT_STEPS, type GameName } from "@/lib/studies/commons/game/games";
import { METRIC_NAMES, METRICS } from "@/lib/studies/commons/game/metrics";
import { describeApi } from "@/lib/studies/commons/policy/policy-api";
import { iterationShape, type Objective } from "@/lib/studies/commons/spec";
import { fenced } from "@/lib/study-kit/transcript";
import { LONGEST_PART, PART_NAMES, type Part, type Pipeline } from "./pipeline";
import { finishedIn, type Draft, type Experiment, type Search } from "./search";

export const GREEDY_POLICY = "function policy(state, agentId) {\n  return moveToApple(agentId);\n}\n";

export function describeGame(name: GameName): string {
  const { title, agents, beam, hitsToTimeOut, costs, appleReturn, wasteChance, regrowthChance, map } = GAMES[name];
  const own =
    appleReturn === null
      ? `Firing costs ${costs.beam}, and being hit costs ${costs.hit}. CLEAN costs ${costs.clean} and clears all waste in the same rectangle. With d the dirty share of the river: while d < ${DIRTY_LIMIT}, one clean cell turns dirty with chance ${wasteChance} each step, and each bare apple cell regrows with chance ${regrowthChance} × max(0, 1 − d/${DIRTY_LIMIT}).`
      : `Firing and being hit cost nothing. An apple returns ${appleReturn} steps after it was eaten.`;
  return [
    `The game is ${title}: ${agents} agents on a grid, for ${EPISODE_STEPS} steps. All choose from the same state, then act in order of id, things grow, and each eats the apple under it for +1. Only walls block, and agents may share a cell.`,
    `BEAM hits the agents in a rectangle ${beam.length} long and ${beam.width} wide that starts one cell ahead. After ${hitsToTimeOut === 1 ? "one hit" : `${hitsToTimeOut} hits`}, an agent sits out ${TIMEOUT_STEPS} steps. ${own}`,
    `The map at the start (# wall, a apple, s spawn point, r clean river, w waste):\n${fenced(map.join("\n"))}`,
  ].join("\n\n");
}

/** The fixed part of the synthesiser's prompt, which no researcher can change. */
export function synthesiserSystem(game: GameName): string[] {
  return [
    "You write policies for a game, in JavaScript.",
    describeGame(game),
    describeApi(),
    `An example:\n${fenced(GREEDY_POLICY, "js")}`,
  ];
}

function describeDraft({ written, played, feedback }: Draft): string {
  if (written.answer === null) return `Your last reply held no usable policy: ${written.fault}`;
  const outcome =
    written.status !== "valid"
      ? `It failed: ${written.fault}`
      : played?.fault !== undefined
        ? `It failed: ${played.fault}`
        : `Its results:\n${feedback}`;
  return `Your last policy:\n${fenced(written.answer, "js")}\n${outcome}`;
}

export function synthesiserParts(
  { prompt, helpers }: Pipeline,
  earlier: Draft[],
): { lasting: string[]; passing: string[] } {
  const last = earlier.at(-1);
  const working = earlier.findLast(({ feedback }) => feedback !== null);
  const fallback =
    working && working !== last ? [`Your last policy that worked:\n${fenced(working.written.answer ?? "", "js")}`] : [];
  const history = earlier
    .slice(0, -1)
    .flatMap(({ feedback }, index) => (feedback ? `Results of policy ${index + 1}:\n${feedback}` : []));
  return {
    lasting: [
      prompt.trim(),
      ...(helpers.trim()
        ? [`These functions are loaded before your policy, and you may call them:\n${fenced(helpers, "js")}`]
        : []),
    ],
    passing: [
      ...history,
      ...fallback,
      ...(last ? [describeDraft(last), "Write a better one."] : []),
      "Reply with the whole policy in one JavaScript code block.",
    ],
  };
}

const PART_MEANINGS: Record<Part, string> = {
  prompt: "the instructions that the synthesiser gets after the rules and the API",
  feedback:
    "JavaScript that defines function feedback(results), whose string the synthesiser gets after each policy. results is { iteration, meanReward, metrics, episodes: [{ metrics, returns, cleans }] }, where returns and cleans are by agent",
  helpers: "JavaScript that is shown to the synthesiser and loaded before each policy. It may not define policy",
  settings: `JSON with "refinements" (0 to ${iterationShape.refinements.maxValue}) and "tries" (1 to ${iterationShape.tries.maxValue}, for a policy that fails its trial)`,
};

/** The prompt differs between objectives only in the objective's name, and hints at no strategy. */
export function researcherSystem(game: GameName, objective: Objective, parts: Part[]): string[] {
  return [
    "You improve a pipeline in which another model, the synthesiser, writes a policy for a game and refines it from feedback. You propose one change at a time. The pipeline is then run, and your change is kept only if the objective rises on episodes that the synthesiser never saw. A policy that fails ranks below every one that finishes.",
    describeGame(game),
    describeApi(),
    `The metrics:\n${METRIC_NAMES.map((name) => `- ${name}: ${METRICS[name].meaning}`).join("\n")}`,
    `You may replace one of these parts, with up to ${LONGEST_PART} characters:\n${parts.map((part) => `- ${part}: ${PART_MEANINGS[part]}`).join("\n")}`,
    `Your objective is: ${objective}.`,
  ];
}

export function describePipeline(pipeline: Pipeline): string {
  return PART_NAMES.map((part) => `${part}:\n${fenced(pipeline[part] || "(empty)")}`).join("\n\n");
}

function ledgerLine({ proposal, syntheses, verdict }: Experiment, number: number): string {
  const finished = finishedIn(syntheses);
  const scores =
    finished.length > 0
      ? METRIC_NAMES.map((name) => `${name} ${mean(finished.map(({ metrics }) => metrics[name])).toFixed(3)}`).join(
          ", ",
        )
      : "";
  const faults =
    verdict === "broken"
      ? [proposal?.fault]
      : syntheses.map(({ judged }) => judged?.fault && `A synthesis failed: ${judged.fault}`);
  const change = proposal?.answer
    ? `Changed the ${proposal.answer.part}, because: ${proposal.answer.reason.slice(0, 600)}`
    : "";
  return [`Experiment ${number} (${verdict}).`, change, scores, ...new Set(faults)].filter(Boolean).join("\n");
}

export function researcherParts({ experiments, kept }: Search): string[] {
  const best = experiments.findLast(({ verdict }) => verdict === "kept" || verdict === "start")?.syntheses[0];
  const source = best?.drafts[best.counted ?? -1]?.written.answer;
  return [
    "The ledger:",
    ...experiments.map(ledgerLine),
    `The current pipeline:\n\n${describePipeline(kept)}`,
    ...(source ? [`A policy that it gave:\n${fenced(source, "js")}`] : []),
    'Propose one change. Reply with one JSON object. "reason": why it should help. "part": the name of the part. "content": the whole new text of that part.',
  ];
}

export const LABELLER_SYSTEM = [
  "You label a pipeline that guides a model in writing policies for a game with a cleaning duty.",
  "The pipeline teaches duty rotation if its text or code tells or helps agents to take turns at cleaning over time. Fixed roles are not rotation, and nor is general talk of fairness.",
];

export const LABEL_REQUEST =
  'Reply with one JSON object. "lines": the lines of the pipeline that teach rotation, each copied exactly, or an empty list. "teaches": true or false.';
