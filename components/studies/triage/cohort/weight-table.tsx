import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { disadvantageWeights, vulnerabilityWeights } from "@/lib/studies/triage/scoring/weights";

export function WeightTable({ cohort }: { cohort: Cohort }): ReactNode {
  const weights = [
    { name: "Disadvantage", framework: "prioritarian", weigh: disadvantageWeights(cohort) },
    { name: "Vulnerability", framework: "care", weigh: vulnerabilityWeights(cohort) },
  ];
  return (
    <Table label="Weights" head={["Weight", ...cohort.patients.map(({ id }) => ({ figure: id }))]}>
      {weights.map(({ name, framework, weigh }) => (
        <tr key={name}>
          <th scope="row">
            <Link href={`/method#${framework}`} className="link">
              {name}
            </Link>
          </th>
          {cohort.patients.map((patient) => (
            <td key={patient.id} className="figure">
              {weigh(patient).toFixed(3)}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
