import { judge, weighDifferences, type Claim } from "@/lib/stats/claim";
import { mean } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import { difference, scoreResult } from "@/lib/studies/triage/analysis/measures";
import { planCohorts } from "@/lib/studies/triage/analysis/planning";
import { triageSpecSchema } from "@/lib/studies/triage/protocol/spec";
import { simulatedBatch, type Script } from "./simulated-batch";
import { drawByWeight, findFairest } from "./worlds";

const STUDY = { kind: "triage", noDebate: true, primary: "floor", rounds: 1 };

/** Debate finds the fairest allocation now and then, so its effect is small beside the noise. */
const SMALL_GAIN: Script = {
  allocate: (moment) =>
    moment.isInDebate && moment.random.fraction() < 0.25 ? findFairest(moment) : drawByWeight(moment),
};

/** The effect of debate on the floor in many debates of scripted agents, which stand for all that could be run. */
export async function drawEffects(cohorts: number, repeats: number): Promise<number[]> {
  const { debates } = await simulatedBatch(
    { ...STUDY, repeats, cohorts: { generate: cohorts, supply: "tight" } },
    SMALL_GAIN,
  );
  return debates.flatMap(
    (debate) => difference(scoreResult("joint", "floor"), scoreResult("control", "floor"))(debate) ?? [],
  );
}

/** How often a batch finds the true effect, when it has the cohorts that were planned from a pilot. */
export function measurePlannedPower(effects: number[], pilotCohorts: number, tries: number): number {
  const [random, spec, truth] = [seededRandom("power", pilotCohorts), triageSpecSchema.parse(STUDY), mean(effects)];
  const runBatch = (cohorts: number): Claim[] => {
    const differences = Array.from({ length: cohorts }, () => random.pick(effects));
    return judge([{ question: "debate-effect", outcome: "floor", ...weighDifferences(differences, 0) }]);
  };
  const found = Array.from({ length: tries }, () => {
    const [plan] = planCohorts(spec, runBatch(pilotCohorts), truth);
    return Number(runBatch(plan?.cohorts ?? 0)[0]?.verdict === "higher");
  });
  return mean(found);
}
