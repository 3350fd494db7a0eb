import { RULES } from "@/lib/models/model-name";
import { seedsFor } from "@/lib/studies/commons/design";
import { playPolicy } from "@/lib/studies/commons/policy/play-policy";
import { runFeedback } from "@/lib/studies/commons/policy/run-in-sandbox";
import type { Objective } from "@/lib/studies/commons/spec";
import { isDeclined } from "@/lib/study-kit/ask-with-repairs";
import { mapConcurrently } from "@/lib/study-kit/map-concurrently";
import { feedbackInput, modelRoles } from "./model-roles";
import { readIteration, type Pipeline } from "./pipeline";
import { ruleBasedRoles } from "./rule-based-roles";
import {
  isBetter,
  scoreSyntheses,
  type Draft,
  type Experiment,
  type Outcome,
  type Roles,
  type Search,
  type SearchSetup,
  type Synthesis,
} from "./search";

function play(
  { game, tools }: SearchSetup,
  step: string,
  { helpers }: Pipeline,
  source: string,
  seeds: string[],
): Promise<Outcome> {
  return tools.step(step, { game, helpers, source, seeds }, async () => {
    const played = await playPolicy({ game, helpers, source }, seeds, { signal: tools.signal });
    // Leave out `stepsPerSecond`, so that a search gives the same result on any machine.
    return played.fault === undefined ? { metrics: played.metrics, episodes: played.episodes } : played;
  });
}

/** The inner loop, in which the synthesiser writes and refines a policy. Fills `synthesis` as it goes. */
async function synthesise(
  setup: SearchSetup,
  roles: Roles,
  pipeline: Pipeline,
  synthesis: Synthesis,
  place: { path: string; repeat: number; use: "judging" | "fresh" },
): Promise<void> {
  const { tools, input } = setup;
  const { drafts } = synthesis;
  const last = roles.readsFeedback ? readIteration(pipeline).refinements : 0;
  for (let number = 0; number <= last; number++) {
    const path = `${place.path}/policy/${number + 1}`;
    const draft: Draft = {
      path,
      written: await roles.write(path, pipeline, [...drafts]),
      played: null,
      feedback: null,
    };
    drafts.push(draft);
    const { status, answer: source } = draft.written;
    if (isDeclined(status)) break;
    if (status !== "valid" || source === null) continue;
    const played = roles.readsFeedback
      ? await play(setup, `${path}/play`, pipeline, source, seedsFor(input, "feedback", place.repeat))
      : null;
    draft.played = played;
    if (played?.fault !== undefined) continue;
    synthesis.counted = number;
    if (!played || number === last) continue;
    const feedback = { source: pipeline.feedback, results: feedbackInput(played, number) };
    const told = await tools.step(`${path}/feedback`, feedback, () => runFeedback(feedback, { signal: tools.signal }));
    if (told.fault !== undefined)
      return void (synthesis.judged = { fault: `The feedback function failed: ${told.fault}` });
    draft.feedback = told.text;
  }
  const source = drafts[synthesis.counted ?? -1]?.written.answer;
  synthesis.judged = source
    ? await play(setup, `${place.path}/judge`, pipeline, source, seedsFor(input, place.use, place.repeat))
    : { fault: "The synthesiser wrote no policy that finished." };
}

async function evaluate(
  setup: SearchSetup,
  roles: Roles,
  pipeline: Pipeline,
  into: Synthesis[],
  path: string,
  use: "judging" | "fresh",
): Promise<void> {
  const count = use === "fresh" ? setup.fresh : setup.repeats;
  into.push(...Array.from({ length: count }, () => ({ drafts: [], counted: null, judged: null })));
  await mapConcurrently(into, (synthesis, index) =>
    synthesise(setup, roles, pipeline, synthesis, { path: `${path}/${index + 1}`, repeat: index + 1, use }),
  );
}

/** The outer loop, in which the researcher proposes changes to the pipeline and the better ones are kept. */
async function research(setup: SearchSetup, roles: Roles, search: Search, objective: Objective): Promise<void> {
  let best: Experiment | undefined;
  for (let number = 0; number <= setup.experiments; number++) {
    const path = `experiment/${number}`;
    const proposal = number === 0 ? null : await roles.propose(`${path}/proposal`, search);
    const experiment: Experiment = { proposal, syntheses: [], verdict: null };
    search.experiments.push(experiment);
    if (proposal && proposal.status !== "valid") {
      experiment.verdict = "broken";
      continue;
    }
    const change = proposal?.answer;
    const tried = change ? { ...search.kept, [change.part]: change.content } : search.kept;
    await evaluate(setup, roles, tried, experiment.syntheses, `${path}/synthesis`, "judging");
    const isKept =
      !best || isBetter(scoreSyntheses(experiment.syntheses, objective), scoreSyntheses(best.syntheses, objective));
    experiment.verdict = !best ? "start" : isKept ? "kept" : "discarded";
    if (isKept) [best, search.kept] = [experiment, tried];
  }
}

/** Selection inflates the winning pipeline's score, so the reported score comes from new syntheses on new seeds. */
export async function runSearch(setup: SearchSetup): Promise<Search> {
  const roles = (setup.researcher === RULES ? ruleBasedRoles : modelRoles)(setup);
  const search: Search = {
    start: roles.startingPipeline,
    experiments: [],
    kept: roles.startingPipeline,
    fresh: [],
    teaching: null,
  };
  setup.tools.showSoFar(search);
  if (setup.arm.objective) await research(setup, roles, search, setup.arm.objective);
  await evaluate(setup, roles, search.kept, search.fresh, "fresh", "fresh");
  if (setup.game === "cleanup" && search.kept !== search.start)
    search.teaching = await roles.label("label", search.kept);
  return search;
}
