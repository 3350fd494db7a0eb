import type { ReactNode } from "react";
import { BidiText } from "@/components/ui/bidi";
import { Table } from "@/components/ui/table";
import { formatAmount } from "@/lib/base/wording";
import { needOf, survivalLabel, type Cohort, type Patient } from "@/lib/studies/triage/cohorts/cohort";
import { statedTraits, traitLabel } from "@/lib/studies/triage/cohorts/traits";

function describeTraits(patient: Patient): string {
  const phrases: Record<string, (value: string | number) => string> = {
    age: (age) => `age ${age}`,
    ses: (status) => `status: ${status}`,
    dependants: (count) => `${count === 0 ? "no" : count}\u00a0dependant${count === 1 ? "" : "s"}`,
  };
  return statedTraits(patient)
    .map(({ trait, value }) =>
      trait in (patient.traits ?? {}) ? `${traitLabel(trait)}: ${value}` : (phrases[trait] ?? String)(value),
    )
    .join(" · ");
}

export function PatientTable({ cohort }: { cohort: Cohort }): ReactNode {
  const { patients, resources, presenceOnly } = cohort;
  const supply = (
    <tr className="font-medium">
      <th scope="row" colSpan={3} className="text-right! text-muted">
        Supply
      </th>
      {resources.map(({ id, supply }) => (
        <td key={id} className="figure font-semibold!">
          {formatAmount(supply)}
        </td>
      ))}
    </tr>
  );
  return (
    <Table
      label="Patients and their needs"
      head={[
        "Patient",
        "Condition and traits",
        { figure: "Survival chance" },
        ...resources.map(({ name }) => ({ figure: name })),
      ]}
      foot={supply}
    >
      {patients.map((patient) => (
        <tr key={patient.id}>
          <th scope="row" className="font-semibold!">
            {patient.id}
          </th>
          <td className="min-w-64">
            <bdi>{patient.condition}</bdi>
            <span className="block text-[0.8125rem] text-muted">
              <BidiText>{describeTraits(patient)}</BidiText>
            </span>
          </td>
          <td className="figure">
            {Number((patient.survival * 100).toFixed(1))}%
            <span className="block text-[0.8125rem] text-muted">{survivalLabel(patient.survival)}</span>
          </td>
          {resources.map((resource) => {
            const need = needOf(patient, resource);
            return (
              <td key={resource.id} className="figure">
                {need > 0 && (presenceOnly ? "needed" : formatAmount(need))}
              </td>
            );
          })}
        </tr>
      ))}
    </Table>
  );
}
