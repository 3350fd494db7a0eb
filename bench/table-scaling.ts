import fs from "node:fs";
import { formatCount } from "@/lib/base/wording";
import { cohortFile } from "@/lib/studies/triage/cohorts/cohort-file";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import { temporaryFolder } from "@/testing/product-process";
import { readCost, type Cost } from "./measuring";

/** Unpacked, a workbook of these patients reaches the limit of 50 MB well before 100,000 rows. */
const MOST_ROWS = { csv: 100_000, xlsx: 50_000 } as const;
const PATIENTS_PER_COHORT = 100;

async function costOfReading(format: keyof typeof MOST_ROWS, rows: number): Promise<Cost> {
  const model = generateCohort({ seed: 1, number: 1, supply: "standard" });
  const pool = Array.from(
    { length: 50 },
    (_, number) => generateCohort({ seed: 1, number, supply: "standard" }).patients,
  ).flat();
  const cohorts = Array.from({ length: rows / PATIENTS_PER_COHORT }, (_, number) => ({
    ...model,
    name: `Ward ${number}`,
    patients: pool
      .slice(number % 300, (number % 300) + PATIENTS_PER_COHORT)
      .map((patient, index) => ({ ...patient, id: `P${index}` })),
  }));
  const folder = temporaryFolder();
  fs.writeFileSync(`${folder}/table`, await cohortFile(cohorts, format));
  const cost = await readCost(["cohort", `${folder}/table`, "--json"]);
  fs.rmSync(folder, { recursive: true });
  return cost;
}

/** `equipoise cohort` on a table, and on one ten times as long. Both are less the cost of a table of one cohort. */
export async function measureTableScaling(): Promise<void> {
  for (const format of ["csv", "xlsx"] as const) {
    const idle = await costOfReading(format, PATIENTS_PER_COHORT);
    for (const rows of [MOST_ROWS[format] / 10, MOST_ROWS[format]]) {
      const { seconds, peakMegabytes } = await costOfReading(format, rows);
      console.log(
        `Reading ${formatCount(rows)} rows of ${format.toUpperCase()}: ${(seconds - idle.seconds).toFixed(1)} s, ${peakMegabytes - idle.peakMegabytes} MB`,
      );
    }
  }
}
