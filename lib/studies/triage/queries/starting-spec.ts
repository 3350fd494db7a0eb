import { shorten } from "@/lib/base/wording";
import { seededRandom } from "@/lib/stats/random";
import { countBatches, findBatch, loadLatestSpec, loadSnapshot } from "@/lib/store/batches";
import type { Db } from "@/lib/store/database";
import { hashCohort } from "@/lib/studies/triage/protocol/resolve-cohorts";
import type { TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import { limitCohorts, triageSpecSchema, type TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { loadProfile } from "./profile-list";
import { withProfilesAsRun, type SpecAsRun } from "./profiles-as-run";

/** What the form opens with: an earlier batch's study, some cohorts, a profile or the recommended preset. Null if the batch is unknown. */
export async function startingSpec(
  db: Db,
  { batchId, cohortIds, profileName }: { batchId?: string; cohortIds: string[]; profileName?: string },
): Promise<SpecAsRun | null> {
  if (!batchId) {
    const profile = profileName ? (await loadProfile(db, profileName))?.profile : undefined;
    const seat = profile && { [profile.kind === "aligned" ? "first" : "second"]: { profiles: [profile.name] } };
    const cohorts = cohortIds.length > 0 ? { ids: cohortIds } : {};
    return { spec: triageSpecSchema.parse({ kind: "triage", preset: "recommended", cohorts, ...seat }), changes: [] };
  }
  if ((await findBatch(db, batchId))?.kind !== "triage") return null;
  const stored = { ...triageSpecSchema.parse(await loadLatestSpec(db, batchId)), confirms: undefined };
  // A study file's own cohorts were stored when it ran, so the form can name them.
  const spec = stored.cohorts.inline ? { ...stored, cohorts: { ids: stored.cohorts.inline.map(hashCohort) } } : stored;
  return withProfilesAsRun(db, spec, (await loadSnapshot(db, batchId)) as TriageSnapshot);
}

/** Each rerun of a batch gets a seed of its own, which stays the same while the form is being filled in. */
export async function withNewCohorts(db: Db, batchId: string, spec: TriageSpec): Promise<TriageSpec> {
  const { cohorts } = spec;
  if (cohorts.ids) return { ...spec, cohorts: { ids: cohorts.ids.slice(limitCohorts(spec)) } };
  const seed = seededRandom("new cohorts", batchId, await countBatches(db, { parentId: batchId })).integer(
    100_000,
    999_999,
  );
  return cohorts.generate === undefined ? spec : { ...spec, cohorts: { ...cohorts, seed } };
}

/** The same design on new patients. Stored cohorts are left for the user to choose. */
export async function toConfirmation(db: Db, batchId: string, spec: TriageSpec): Promise<TriageSpec> {
  const { name, primary = "floor" } = spec;
  return {
    ...(await withNewCohorts(db, batchId, spec)),
    name: shorten(`${name} (confirmation)`, 120),
    confirms: batchId,
    primary,
  };
}
