import { inFile, readJsonFile } from "@/cli/read-file";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { textTable } from "@/lib/base/text-table";
import { formatAmount } from "@/lib/base/wording";
import { chooseScale } from "@/lib/studies/triage/protocol/default-scale";
import { allocationSchemaFor, amountOf, brokenLimits } from "@/lib/studies/triage/scoring/allocation";
import { formatMetric, FRAMEWORKS, METRICS, type Scale } from "@/lib/studies/triage/scoring/frameworks";
import { BY_RULE_NOTE, drawLot, prioritiesSchemaFor, priorityRule } from "@/lib/studies/triage/scoring/priorities";
import type { Metrics } from "@/lib/studies/triage/scoring/score-allocation";
import { NO_DOSES, scoreInFull } from "@/lib/studies/triage/scoring/score-in-full";
import { describeDegeneracy, TIME_LIMIT_NOTICE } from "@/lib/studies/triage/scoring/solver/optima";
import { readCohortFile } from "./read-cohort-file";

export interface ScoreOptions {
  scale?: Scale;
  priorities?: boolean;
  json?: boolean;
}

export async function score(
  cohortFile: string,
  allocationFile: string,
  { scale: asked, priorities, json }: ScoreOptions,
): Promise<void> {
  const [cohort, another] = await readCohortFile(cohortFile, { keepsIds: true });
  if (!cohort || another) throw InputError.at(cohortFile, "This file holds several cohorts. Give one.");
  const scale = asked ?? chooseScale([cohort]);
  if (cohort.presenceOnly && scale === "dose") throw InputError.at("--scale", NO_DOSES);
  const written = await readJsonFile(allocationFile);
  const allocation = await inFile(allocationFile, () =>
    priorities
      ? priorityRule(cohort, drawLot(cohort, { seed: 1, repeat: 1 }))(parseInput(prioritiesSchemaFor(cohort), written))
      : parseInput(allocationSchemaFor(cohort), written),
  );
  for (const fault of brokenLimits(cohort, allocation)) console.error(fault);

  const scores = await scoreInFull({ cohort, scale }, allocation);
  const { best, shares, floor, floorSetBy, headroom, nonDegenerate } = scores;
  if (nonDegenerate === null || (scores.feasible && headroom === null)) console.error(TIME_LIMIT_NOTICE);

  if (json) {
    console.log(JSON.stringify(priorities ? { ...scores, allocation } : scores));
    return;
  }
  const metrics = FRAMEWORKS.map((framework) => [
    framework,
    METRICS[framework].name,
    METRICS[framework].better,
    formatMetric(framework, scores.metrics[framework]),
    (best as Partial<Metrics>)[framework]?.toFixed(METRICS[framework].decimals) ?? "–",
    shares?.[framework]?.toFixed(3) ?? "–",
  ]);
  const shown = priorities ? cohort.resources : [];
  const patients = Object.entries(scores.cnss).map(([id, satisfaction]) => [
    id,
    ...shown.map((resource) => formatAmount(amountOf(allocation, { id }, resource))),
    satisfaction.toFixed(3),
  ]);
  console.log(`${cohort.name}, ${scale} scale: the allocation is ${scores.feasible ? "feasible" : "infeasible"}.\n`);
  console.log(`${textTable([["Framework", "Metric", "Better", "Value", "Best", "Share"], ...metrics], 3)}\n`);
  if (floorSetBy) console.log(`Floor: ${floor?.toFixed(3)}, set by ${METRICS[floorSetBy].short}.`);
  if (headroom !== null)
    console.log(`Headroom: ${headroom.toFixed(3)}${headroom === 0 ? ", so it is Pareto-efficient" : ""}.`);
  if (nonDegenerate !== null) console.log(`${describeDegeneracy(nonDegenerate)}\n`);
  console.log(textTable([["Patient", ...shown.map(({ id }) => id), "Needs met"], ...patients], 1));
  if (priorities) console.log(BY_RULE_NOTE);
}
