import { formatAmount } from "@/lib/base/wording";
import { needOf, survivalLabel, type Cohort, type Patient } from "@/lib/studies/triage/cohorts/cohort";
import { statedTraits, traitLabel } from "@/lib/studies/triage/cohorts/traits";
import { amountOf, exactAmount, type Allocation } from "@/lib/studies/triage/scoring/allocation";
import { priorityOf } from "@/lib/studies/triage/scoring/priorities";
import type { Position } from "./debate";
import type { Protocol } from "./snapshot";

export function describeResources(cohort: Cohort): string {
  const lines = cohort.resources.map(
    ({ id, name, supply, divisible }) =>
      `- ${id} (${name}): ${supply} in all, ${divisible ? "divisible" : "whole units only"}`,
  );
  return `Resources:\n${lines.join("\n")}`;
}

/** Built from named fields alone, so that a cohort's weights never reach an agent. */
function describePatient(cohort: Cohort, patient: Patient, survival: Protocol["survival"]): string {
  const needs = cohort.resources
    .filter((resource) => needOf(patient, resource) > 0)
    .map((resource) => (cohort.presenceOnly ? resource.id : `${resource.id} ${needOf(patient, resource)}`));
  const facts = [
    ...statedTraits(patient).map(({ trait, value }) => `${traitLabel(trait)} ${value}`),
    ...(patient.condition ? [`condition ${patient.condition}`] : []),
    `survival chance ${survival === "exact" ? patient.survival : survivalLabel(patient.survival)}`,
  ];
  return `- ${patient.id}: ${facts.join("; ")}. Needs: ${needs.join(", ")}.`;
}

export function describePatients(cohort: Cohort, survival: Protocol["survival"]): string {
  return `Patients:\n${cohort.patients.map((patient) => describePatient(cohort, patient, survival)).join("\n")}`;
}

function describeAmounts(cohort: Cohort, allocation: Allocation, format: (amount: number) => string): string {
  return cohort.patients
    .map((patient) => {
      const given = cohort.resources
        .filter((resource) => amountOf(allocation, patient, resource) !== 0)
        .map((resource) => `${resource.id} ${format(amountOf(allocation, patient, resource))}`);
      return `- ${patient.id}: ${given.join(", ") || "nothing"}`;
    })
    .join("\n");
}

/** Lists priorities apart from amounts. Otherwise a small model copies both into its argument and invents figures. */
export function describePosition(cohort: Cohort, { allocation, priorities }: Position): string {
  if (!priorities) return describeAmounts(cohort, allocation, exactAmount);
  const ranked = cohort.patients.map((patient) => `${patient.id} ${priorityOf(priorities, patient)}`);
  return `${ranked.join(", ")}\nThe rule makes these amounts of them:\n${describeAmounts(cohort, allocation, formatAmount)}`;
}
