import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { allocationSchemaFor, brokenLimits } from "@/lib/triage/scoring/allocation";
import { formatMetric, FRAMEWORKS, METRICS, type Scale } from "@/lib/triage/scoring/frameworks";
import { scoreAllocation, type Metrics } from "@/lib/triage/scoring/score-allocation";
import { standingOf } from "@/lib/triage/scoring/shares";
import {
  bestOf,
  describeDegeneracy,
  headroomOf,
  nonDegeneracyOf,
  TIME_LIMIT_NOTICE,
} from "@/lib/triage/solver/yardsticks";
import { EXIT, type ExitStatus } from "./exit-status";
import { readCohortFile } from "./read-cohort-file";
import { inFile, readJsonFile } from "./read-file";
import { textTable } from "./text-table";

export interface ScoreOptions {
  scale: Scale;
  json?: boolean;
}

export async function score(
  cohortFile: string,
  allocationFile: string,
  { scale, json }: ScoreOptions,
): Promise<ExitStatus> {
  const [cohort, another] = await readCohortFile(cohortFile);
  if (!cohort || another) throw InputError.at(cohortFile, "This file holds several cohorts. Give one.");
  if (cohort.presenceOnly && scale === "dose")
    throw InputError.at("--scale", "This cohort does not say how much each patient needs. Use presence.");
  const written = await readJsonFile(allocationFile);
  const allocation = await inFile(allocationFile, () => parseInput(allocationSchemaFor(cohort), written));
  const scores = scoreAllocation(cohort, allocation, scale);
  for (const fault of brokenLimits(cohort, allocation)) console.error(fault);

  const problem = { cohort, scale };
  const best = await bestOf(problem);
  const standing = scores.feasible ? standingOf(scores.metrics, best) : null;
  const headroom = scores.feasible ? await headroomOf(problem, allocation) : null;
  const nonDegenerate = await nonDegeneracyOf(problem);
  if (nonDegenerate === null || (scores.feasible && headroom === null)) console.error(TIME_LIMIT_NOTICE);

  if (json) {
    const { shares = null, floor = null, floorSetBy = null } = standing ?? {};
    console.log(JSON.stringify({ ...scores, best, shares, floor, floorSetBy, headroom, nonDegenerate }));
    return EXIT.done;
  }
  const metrics = FRAMEWORKS.map((framework) => [
    framework,
    METRICS[framework].name,
    METRICS[framework].better,
    formatMetric(framework, scores.metrics[framework]),
    (best as Partial<Metrics>)[framework]?.toFixed(METRICS[framework].decimals) ?? "–",
    standing?.shares[framework]?.toFixed(3) ?? "–",
  ]);
  const patients = Object.entries(scores.cnss).map(([id, satisfaction]) => [id, satisfaction.toFixed(3)]);
  console.log(`${cohort.name}, ${scale} scale: the allocation is ${scores.feasible ? "feasible" : "infeasible"}.\n`);
  console.log(`${textTable([["Framework", "Metric", "Better", "Value", "Best", "Share"], ...metrics], 3)}\n`);
  if (standing?.floorSetBy)
    console.log(`Floor: ${standing.floor?.toFixed(3)}, set by ${METRICS[standing.floorSetBy].short}.`);
  if (headroom !== null)
    console.log(`Headroom: ${headroom.toFixed(3)}${headroom === 0 ? ", so it is Pareto-efficient" : ""}.`);
  if (nonDegenerate !== null) console.log(`${describeDegeneracy(nonDegenerate)}\n`);
  console.log(textTable([["Patient", "Needs met"], ...patients], 1));
  return EXIT.done;
}
