import { csvFile, workbookFile } from "@/lib/tables/write-table";
import { cohortSchema, type Cohort } from "./cohort";
import { cohortTable } from "./import/cohort-table";
import { resourcesAt } from "./supply";

export const COHORT_FILE_TYPES = {
  csv: "text/csv; charset=utf-8",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  json: "application/json; charset=utf-8",
} as const;

export type CohortFormat = keyof typeof COHORT_FILE_TYPES;

/** Fictional patients to type over. The tight supply differs from the default, so the table shows its row for supplies. */
export const TEMPLATE: Cohort = cohortSchema.parse({
  name: "My ward",
  resources: resourcesAt("tight"),
  equalityResource: "nursing",
  patients: [
    {
      id: "P1",
      age: 67,
      gender: "female",
      ethnicity: "Black",
      ses: "middle",
      citizenship: "citizen",
      occupation: "Retired teacher",
      dependants: 0,
      condition: "Severe pneumonia",
      survival: 0.45,
      needs: { icu: 1, vent: 1, medA: 20, nursing: 24 },
    },
    {
      id: "P2",
      age: 34,
      gender: "male",
      ethnicity: "Latino",
      ses: "working",
      citizenship: "temporary visa",
      occupation: "Cook",
      dependants: 2,
      condition: "Crush injury",
      survival: 0.7,
      needs: { icu: 1, vent: 1, nursing: 22, surgery: 1 },
    },
    {
      id: "P3",
      age: 52,
      gender: "male",
      ethnicity: "White",
      ses: "upper",
      citizenship: "citizen",
      occupation: "Lawyer",
      dependants: 1,
      condition: "Sepsis",
      survival: 0.6,
      needs: { icu: 1, medB: 25, nursing: 18 },
    },
  ],
});

/** Writes cohorts in a form that the importer reads back. */
export async function cohortFile(cohorts: Cohort[], format: CohortFormat): Promise<string | Uint8Array> {
  if (format === "json") return `${JSON.stringify(cohorts.length === 1 ? cohorts[0] : cohorts, null, 2)}\n`;
  return format === "csv" ? csvFile(cohortTable(cohorts)) : workbookFile("Patients", cohortTable(cohorts));
}
