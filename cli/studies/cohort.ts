import { textTable } from "@/lib/base/text-table";
import { pluralise } from "@/lib/base/wording";
import { needOf, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { describeScarcity } from "@/lib/studies/triage/cohorts/demand";
import { statedTraits } from "@/lib/studies/triage/cohorts/traits";
import { readCohortFile, type CohortFileOptions } from "./read-cohort-file";

export type CohortOptions = CohortFileOptions & { json?: boolean };

function describeCohort(cohort: Cohort): string {
  const { name, patients, resources, presenceOnly } = cohort;
  const rows = patients.map((patient) => [
    patient.id,
    patient.condition ?? "",
    statedTraits(patient)
      .map(({ value }) => value)
      .join(", "),
    String(patient.survival),
    ...resources.map((resource) =>
      needOf(patient, resource) === 0 ? "" : presenceOnly ? "yes" : String(needOf(patient, resource)),
    ),
  ]);
  const table = textTable(
    [
      ["Patient", "Condition", "Traits", "Survival", ...resources.map(({ id }) => id)],
      ...rows,
      ["Supply", "", "", "", ...resources.map(({ supply }) => String(supply))],
    ],
    3,
  );
  return `${name}: ${pluralise(patients.length, "patient")}\n\n${table}\n\n${describeScarcity(cohort)}`;
}

/** With `json`, a file of one cohort prints that cohort, and a file of several prints a list. */
export async function cohortCommand(file: string, options: CohortOptions): Promise<void> {
  const cohorts = await readCohortFile(file, options);
  console.log(
    options.json
      ? JSON.stringify(cohorts.length === 1 ? cohorts[0] : cohorts)
      : cohorts.map(describeCohort).join("\n\n"),
  );
}
