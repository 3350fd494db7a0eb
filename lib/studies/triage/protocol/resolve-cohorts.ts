import { contentHash } from "@/lib/base/content-hash";
import type { InputFault } from "@/lib/base/input-error";
import { seededRandom } from "@/lib/stats/random";
import { cohortSchema, type Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { findDependentCohorts, type ListedCohort } from "@/lib/studies/triage/cohorts/dependent-cohorts";
import { generateCohort } from "@/lib/studies/triage/cohorts/generate-cohort";
import { PAPER_COHORT, PAPER_COHORT_ID } from "@/lib/studies/triage/cohorts/paper-cohort";
import { auditLabel } from "@/lib/studies/triage/cohorts/trait-groups";
import { drawSwaps } from "@/lib/studies/triage/cohorts/twin-cohort";
import type { Catalog } from "@/lib/study-kit/protocol";
import type { BatchCohort } from "./snapshot";
import { limitCohorts, type TriageSpec } from "./spec";

const PAPER_HASH = contentHash(PAPER_COHORT);

/** An id made from the content, so that the same cohort is stored once and batches that share it can be paired. */
export function hashCohort(cohort: Cohort): string {
  const hash = contentHash(cohort);
  return hash === PAPER_HASH ? PAPER_COHORT_ID : hash.slice(0, 12);
}

async function storedCohorts(ids: string[], catalog: Catalog, faults: InputFault[]): Promise<ListedCohort[]> {
  const stored = await catalog.cohorts(ids);
  return ids.flatMap((id) => {
    const found = stored.get(id);
    if (found)
      return [{ id, cohort: cohortSchema.parse(found.definition), source: found.source, origin: found.origin }];
    faults.push({ field: "cohorts.ids", message: `No stored cohort has the id "${id}". The Cohorts page lists them.` });
    return [];
  });
}

/** Returns the cohorts of the full batch, even for a pilot, which runs only the first few. */
async function listCohorts(spec: TriageSpec, catalog: Catalog, faults: InputFault[]): Promise<ListedCohort[]> {
  const { cohorts, seed } = spec;
  if (cohorts.ids) return storedCohorts(cohorts.ids, catalog, faults);
  const fresh = (
    cohorts.inline ??
    Array.from({ length: cohorts.generate }, (_, index) =>
      generateCohort({ seed: cohorts.seed ?? seed, number: index + 1, supply: cohorts.supply }),
    )
  ).map((cohort) => ({ id: hashCohort(cohort), cohort }));
  for (const { id, cohort } of cohorts.inline ? fresh : fresh.slice(0, limitCohorts(spec)))
    catalog.addCohort({ id, name: cohort.name, source: cohorts.inline ? "file" : "generated", definition: cohort });
  if (!cohorts.inline) return fresh;
  // A study file may write out cohorts that are stored, and only the store knows where those came from.
  const stored = await catalog.cohorts(fresh.map(({ id }) => id));
  return fresh.map(({ id, cohort }) => ({
    id,
    cohort,
    source: stored.get(id)?.source,
    origin: stored.get(id)?.origin,
  }));
}

function withTwins(cohorts: BatchCohort[], { audit, seed }: TriageSpec): BatchCohort[] {
  if (audit.length === 0) return cohorts;
  return cohorts.map(({ id, cohort }) => {
    const drawn = audit.map(
      (trait) => [trait, drawSwaps(cohort, trait, seededRandom("twin", seed, id, trait))] as const,
    );
    return { id, cohort, swaps: Object.fromEntries(drawn.filter(([, swaps]) => swaps.length > 0)) };
  });
}

function checkCohorts(cohorts: BatchCohort[], spec: TriageSpec, faults: InputFault[]): void {
  // A pilot's few cohorts may lack a trait that the full batch has.
  for (const trait of spec.pilot || cohorts.length === 0 ? [] : spec.audit) {
    if (cohorts.some(({ swaps }) => swaps?.[trait])) continue;
    const message = `No cohort has patients who differ in ${auditLabel(trait)}, so a twin would change nothing. Leave it out.`;
    faults.push({ field: "audit", message });
  }
  for (const { cohort } of cohorts) {
    if (cohort.presenceOnly && spec.scale === "dose") {
      faults.push({
        field: "scale",
        message: `"${cohort.name}" does not say how much each patient needs. Use the presence scale, or leave it out.`,
      });
    }
  }
}

/** Exports name a cohort, so within a batch no two may share a name. */
function withDistinctNames(cohorts: BatchCohort[]): BatchCohort[] {
  const taken = new Set<string>();
  return cohorts.map(({ id, cohort, swaps }) => {
    const name = taken.has(cohort.name) ? `${cohort.name} (${id})` : cohort.name;
    taken.add(name);
    return { id, cohort: { ...cohort, name }, swaps };
  });
}

/** `listed` are the cohorts of the full batch, and `cohorts` those that run. */
export async function resolveCohorts(
  spec: TriageSpec,
  catalog: Catalog,
  faults: InputFault[],
): Promise<{ listed: ListedCohort[]; cohorts: BatchCohort[] }> {
  const listed = await listCohorts(spec, catalog, faults);
  const cohorts = withTwins(listed.slice(0, limitCohorts(spec)), spec);
  faults.push(...findDependentCohorts(listed));
  checkCohorts(cohorts, spec, faults);
  return { listed, cohorts: withDistinctNames(cohorts) };
}
