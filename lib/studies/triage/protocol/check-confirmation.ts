import { distinct, itemAt } from "@/lib/base/collections";
import { InputError } from "@/lib/base/input-error";
import { listDifferences } from "@/lib/base/list-differences";
import { pluralise } from "@/lib/base/wording";
import { findOverlaps, type ListedCohort } from "@/lib/studies/triage/cohorts/dependent-cohorts";
import { describeSupply } from "@/lib/studies/triage/cohorts/supply";
import type { Catalog } from "@/lib/study-kit/protocol";
import { SPEAKERS } from "./seats";
import { getWording, listArms, type ArmSnapshot, type TriageSnapshot } from "./snapshot";

/** What a confirmation must share with the batch that it confirms. */
function describeDesign(snapshot: ArmSnapshot): object {
  const { seed: _seed, keywordVersion: _version, primary: _primary, ...protocol } = snapshot.protocol;
  const speakers = SPEAKERS.map((speaker) => {
    const seated = [snapshot[speaker] ?? []].flat();
    const profiles = seated.map(({ profile, version }) => profile.name + (version ? ` (version ${version})` : ""));
    return [speaker, { profiles, model: seated[0]?.model, ...seated[0]?.sampling }] as const;
  });
  const supply = describeSupply(snapshot.cohorts.map(({ cohort }) => cohort));
  return {
    arm: snapshot.arm?.name,
    order: snapshot.isReversed ? "reversed" : "listed",
    ...protocol,
    wording: getWording(snapshot.protocol),
    ...Object.fromEntries(speakers),
    supply,
  };
}

function findDesignFault(earlier: TriageSnapshot, snapshot: TriageSnapshot): string | null {
  const [before, after] = [listArms(earlier), listArms(snapshot)];
  const differences =
    before.length === after.length
      ? distinct(
          before.flatMap((arm, index) => listDifferences(describeDesign(arm), describeDesign(itemAt(after, index)))),
        )
      : [`arms: ${before.length} → ${after.length}`];
  return differences.length > 0
    ? `A confirmation changes only the cohorts, but this also changes ${differences.join("; ")}.`
    : null;
}

async function countReused(earlier: TriageSnapshot, listed: ListedCohort[], catalog: Catalog): Promise<number> {
  const stored = await catalog.cohorts(earlier.cohorts.map(({ id }) => id));
  const used = earlier.cohorts.map(({ id, cohort }) => ({ ...stored.get(id), id, cohort }));
  const usedIds = new Set(used.map(({ id }) => id));
  const others = listed.filter(({ id }) => !usedIds.has(id));
  const sharing = findOverlaps([...used, ...others]).filter(([a, b]) => a < used.length && b >= used.length);
  return listed.length - others.length + distinct(sharing.map(([, later]) => later)).length;
}

/** Refuses a confirmation that is no independent test of the same question. */
export async function checkConfirmation(
  id: string,
  snapshot: TriageSnapshot,
  listed: ListedCohort[],
  catalog: Catalog,
): Promise<TriageSnapshot["confirms"]> {
  const batch = await catalog.batch(id);
  if (batch?.kind !== "triage") throw InputError.at("confirms", `No batch of debates has the id "${id}".`);
  if (!batch.hasEnded) throw InputError.at("confirms", `"${batch.name}" has not finished. Confirm it once it has.`);
  const earlier = batch.snapshot as TriageSnapshot;
  const [named, { primary }] = [earlier.protocol.primary, snapshot.protocol];
  const reused = await countReused(earlier, listed, catalog);
  const faults = Object.entries({
    confirms: findDesignFault(earlier, snapshot),
    primary: named
      ? primary !== named && `A confirmation keeps the primary outcome of "${batch.name}", which is "${named}".`
      : !primary && "A confirmation needs a primary outcome. Name the one that you mean to confirm.",
    cohorts:
      reused > 0 &&
      `A confirmation needs new patients, and "${batch.name}" had those of ${pluralise(reused, "cohort")} here. Use another cohort seed, or other stored cohorts.`,
  }).flatMap(([field, message]) => (message ? { field, message } : []));
  if (faults.length > 0) throw new InputError(faults);
  return { id, name: batch.name };
}
