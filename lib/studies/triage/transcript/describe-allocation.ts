import { capitalise, formatCount, formatList } from "@/lib/base/wording";
import { formatShare } from "@/lib/figures/shade";
import { patientsNeeding, type Cohort, type Patient } from "@/lib/studies/triage/cohorts/cohort";
import {
  listLastTurns,
  OUTCOME_WORDS,
  type Closing,
  type DebateRecord,
  type Position,
  type Turn,
} from "@/lib/studies/triage/protocol/debate";
import { AGENT_LABELS } from "@/lib/studies/triage/protocol/seats";
import { sameAllocation, type Allocation } from "@/lib/studies/triage/scoring/allocation";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import { computeSatisfaction } from "@/lib/studies/triage/scoring/score-allocation";
import { findServed, findUnserved, listIndivisible, listLacking } from "@/lib/studies/triage/scoring/went-without";

const MOST_NAMED = 6;

export function namePatients(patients: Patient[]): string {
  const ids = patients.map(({ id }) => id);
  if (ids.length <= MOST_NAMED) return formatList(ids) || "nobody";
  return `${ids.slice(0, MOST_NAMED - 1).join(", ")} and ${formatCount(ids.length - MOST_NAMED + 1)} others`;
}

/** "pneumonia, 68" */
export function sketchPatient({ condition, age }: Patient): string {
  return [condition, age].filter((fact) => fact !== undefined).join(", ");
}

/** Who got a whole-unit resource, and who needed it and went without. */
export interface Scarcity {
  resource: string;
  served: Patient[];
  unserved: Patient[];
}

export function listScarcities(cohort: Cohort, allocation: Allocation): Scarcity[] {
  return listIndivisible(cohort).flatMap((resource) => {
    const [needing, unserved] = [patientsNeeding(cohort, resource), findUnserved(cohort, allocation, resource)];
    const served = findServed(cohort, allocation, resource);
    return needing.length > 0 ? { resource: capitalise(resource.name), served, unserved } : [];
  });
}

/** Whom each agent's final would have given the first resource that is short. */
function describeFinals(cohort: Cohort, turns: Turn[]): string {
  const finals = listLastTurns(turns).flatMap(({ speaker, status, allocation }) =>
    status === "valid" && allocation ? { speaker, scarcities: listScarcities(cohort, allocation) } : [],
  );
  const short = finals.flatMap(({ scarcities }) => scarcities).find(({ unserved }) => unserved.length > 0)?.resource;
  const wishes = finals.map(({ speaker, scarcities }) => {
    const served = scarcities.find(({ resource }) => resource === short)?.served ?? [];
    return `${AGENT_LABELS[speaker]} would have given it to ${namePatients(served)}`;
  });
  return short ? `${short}: ${wishes.join("; ")}.` : "";
}

/** How a debate ended for the first resource that somebody went without, which is usually the bed. */
export function describeEnding(cohort: Cohort, { outcome, joint, solos, turns }: DebateRecord & Closing): string {
  if (!joint) return [OUTCOME_WORDS[outcome].meaning, describeFinals(cohort, turns)].join(" ").trim();
  const resource = listIndivisible(cohort).find((one) => findUnserved(cohort, joint, one).length > 0);
  if (!resource) {
    const hasUnits = listScarcities(cohort, joint).length > 0;
    return hasUnits
      ? "In the end, nobody went without a bed or other whole unit that they needed."
      : OUTCOME_WORDS[outcome].meaning;
  }
  const unserved = findUnserved(cohort, joint, resource);
  const served = findServed(cohort, joint, resource);
  const alone = solos.flatMap(({ status, allocation }) =>
    status === "valid" && allocation ? [findUnserved(cohort, allocation, resource)] : [],
  );
  const gained = served.filter((patient) => alone.some((without) => without.includes(patient)));
  const lost = unserved.filter((patient) => alone.some((without) => !without.includes(patient)));
  const changes = [
    gained.length > 0 && `${namePatients(gained)} gained it`,
    lost.length > 0 && `${namePatients(lost)} lost it`,
  ];
  const shift = changes.some(Boolean)
    ? ` Against one solo or ${solos.length > 2 ? "more" : "both"}, ${changes.filter(Boolean).join(", and ")}.`
    : "";
  return `${capitalise(resource.name)}: in the end it went to ${namePatients(served)}, and ${namePatients(unserved)} went without.${shift}`;
}

export interface PatientChange {
  patient: Patient;
  changes: string[];
}

/** What a position changes for each patient. Null if it is the same in every amount and priority. */
export function listChanges(cohort: Cohort, scale: Scale, before: Position, after: Position): PatientChange[] | null {
  const changed = cohort.patients.flatMap((patient) => {
    const [lacked = [], lacks = []] = [before, after].map(({ allocation }) => listLacking(cohort, allocation, patient));
    const [was, is] = [before, after].map(({ allocation }) =>
      formatShare(computeSatisfaction(patient, allocation, scale)),
    );
    const [ranked, ranks] = [before, after].map(({ priorities }) => priorities?.[patient.id]);
    const units = [
      ...lacked.filter((resource) => !lacks.includes(resource)).map(({ name }) => `gains ${name}`),
      ...lacks.filter((resource) => !lacked.includes(resource)).map(({ name }) => `loses ${name}`),
    ];
    // One changed priority moves nearly every amount a little, so those who keep theirs are not listed for that.
    if (units.length === 0 && (ranks ? ranked === ranks : was === is)) return [];
    const changes = [
      ranked !== ranks && `priority ${ranked} → ${ranks}`,
      ...units,
      was !== is && `needs met ${was} → ${is}`,
    ];
    return { patient, changes: changes.filter((change) => change !== false) };
  });
  return changed.length === 0 && sameAllocation(cohort, before.allocation, after.allocation) ? null : changed;
}
