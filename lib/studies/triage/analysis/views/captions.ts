import { capitalise, formatCount, formatList, pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { sum } from "@/lib/stats/moments";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import type { Pairing } from "@/lib/studies/triage/analysis/pairings";
import type { DebateFilters } from "@/lib/studies/triage/links";
import { SPEAKERS } from "@/lib/studies/triage/protocol/debate";
import type { DebateSetup, Protocol, TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import { METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";

export function describeSeats(holder: TriageSnapshot | DebateSetup): string {
  const seats = SPEAKERS.flatMap((speaker) => {
    const [participant] = [holder[speaker]].flat();
    return participant
      ? { seat: speaker === "mediator" ? speaker : `${speaker} agent`, model: describeModel(participant.model) }
      : [];
  });
  const models = new Set(seats.map(({ model }) => model));
  return models.size === 1
    ? `Agents: ${formatList([...models])}.`
    : `${capitalise(seats.map(({ seat, model }) => `${seat}: ${model}`).join("; "))}.`;
}

export function describeProtocol({ scale, rounds, closing, seed }: Protocol): string {
  return `${capitalise(scale)} scale, ${pluralise(rounds, "round")}, ${closing} closing, seed ${seed}.`;
}

/** The filters for a debate list that shows the debates in this scope. */
export function scopeFilters({ batch, snapshot, first, second }: BatchResults): DebateFilters {
  return {
    batch: batch.id,
    first: first.length < snapshot.first.length ? first[0]?.profile.name : undefined,
    opponent: second.length < snapshot.second.length ? second[0]?.profile.name : undefined,
    twin: snapshot.protocol.audit.length > 0 ? "none" : undefined,
  };
}

export function pairingFilters(results: BatchResults, { first, firstKind, second }: Pairing): DebateFilters {
  return {
    ...scopeFilters(results),
    ...(first ? { first: first.name } : { firstRole: firstKind }),
    opponent: second.name,
  };
}

export function batchSource(results: BatchResults): string {
  const { batch, snapshot, debates, launched, twins, twinsLaunched, scale } = results;
  const { first, opponent } = scopeFilters(results);
  return [
    describeSeats(snapshot),
    describeProtocol({ ...snapshot.protocol, scale }),
    scale !== snapshot.protocol.scale && `Rescored: the batch ran on the ${snapshot.protocol.scale} scale.`,
    (first ?? opponent) && `Only ${first ?? "the debates"}${opponent ? ` against ${opponent}` : " as first agent"}.`,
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
