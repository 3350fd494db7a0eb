import { distinct } from "@/lib/base/collections";
import { capitalise, formatCount, formatList, pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { sum } from "@/lib/stats/moments";
import { findNarrowing, poolArms, type BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { listFactors } from "@/lib/studies/triage/analysis/claims/experiment";
import type { Pairing } from "@/lib/studies/triage/analysis/pairings";
import { toSeatFilters, type DebateFilters } from "@/lib/studies/triage/links";
import { nameFactor } from "@/lib/studies/triage/protocol/factors";
import { isCommittee, listSeats, SPEAKERS } from "@/lib/studies/triage/protocol/seats";
import type { DebateSetup, Protocol, TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import { METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";

/** Of a debate, a batch or some arms. */
export function describeSeats(...holders: (TriageSnapshot | DebateSetup)[]): string {
  const seats = SPEAKERS.flatMap((speaker) => {
    const models = distinct(holders.flatMap((holder) => [holder[speaker] ?? []].flat()).map(({ model }) => model));
    const seat = speaker === "mediator" ? speaker : `${speaker} agent`;
    return models.length > 0 ? { seat, model: formatList(models.map(describeModel), "or") } : [];
  });
  const models = new Set(seats.map(({ model }) => model));
  return models.size === 1
    ? `Agents: ${formatList([...models])}.`
    : `${capitalise(seats.map(({ seat, model }) => `${seat}: ${model}`).join("; "))}.`;
}

/** Leaves out a setting in which the protocols differ. */
export function describeProtocol(...protocols: Protocol[]): string {
  const [first = [], ...others] = protocols.map(({ scale, rounds, closing, wording, seed }) => [
    `${capitalise(scale)} scale`,
    pluralise(rounds, "round"),
    `${closing} closing`,
    ...(wording ? [`${wording.name} wording`] : []),
    `seed ${seed}`,
  ]);
  return `${first.filter((setting) => others.every((other) => other.includes(setting))).join(", ")}.`;
}

/** The filters for a debate list that shows the debates in this scope. */
export function scopeFilters(results: BatchResults): DebateFilters {
  const { batch, snapshot } = results;
  return {
    batch: batch.id,
    arm: snapshot.arm?.name,
    ...toSeatFilters((seat) => findNarrowing(results, seat)),
    twin: snapshot.protocol.audit.length > 0 ? "none" : undefined,
  };
}

export function pairingFilters(results: BatchResults, { first, firstKind, others }: Pairing): DebateFilters {
  return {
    ...scopeFilters(results),
    ...(first ? { first: first.name } : { firstRole: firstKind }),
    ...toSeatFilters((seat) => others.find((other) => other.seat === seat)?.profile.name),
  };
}

function describeNarrowing(results: BatchResults): string | false {
  const names = listSeats(results).flatMap((seat) => {
    const name = findNarrowing(results, seat);
    return name ? `${name} as ${seat} agent` : [];
  });
  return names.length > 0 && `Only ${formatList(names)}.`;
}

/** Of a batch, of one arm, or of all the arms of an experiment. */
export function batchSource(...arms: BatchResults[]): string {
  const results = poolArms(arms);
  const { batch, snapshot, debates, launched, twins, twinsLaunched, scale } = results;
  return [
    describeSeats(...arms.map((arm) => arm.snapshot)),
    arms.some(isCommittee) &&
      `Committees of ${formatList(distinct(arms.map((arm) => String(listSeats(arm).length))).sort(), "or")}.`,
    describeProtocol(...arms.map((arm) => ({ ...arm.snapshot.protocol, scale }))),
    arms.length > 1
      ? `${arms.length} arms, by ${formatList(listFactors(arms).map(({ factor }) => nameFactor(factor)))}.`
      : snapshot.arm && `Only the arm “${snapshot.arm.name}”.`,
    scale !== snapshot.protocol.scale && `Rescored: the batch ran on the ${snapshot.protocol.scale} scale.`,
    describeNarrowing(results),
    `Batch “${batch.name}” (${batch.id}), ${formatCount(debates.length)} of ${pluralise(launched, "debate")} finished${twinsLaunched.size > 0 ? `, and ${formatCount(twins.length)} of ${pluralise(sum(twinsLaunched.values()), "twin")}` : ""}.`,
    Boolean(batch.failedRuns || batch.retriedRuns) &&
      `In the whole batch, ${formatCount(batch.failedRuns ?? 0)} failed, and ${formatCount(batch.retriedRuns ?? 0)} finished after a retry.`,
    ...(batch.warnings ?? []),
    `Equipoise ${batch.productVersion}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function metricWithDirection(framework: Framework): string {
  return `${METRICS[framework].short} ${METRICS[framework].better === "higher" ? "↑" : "↓"}`;
}
