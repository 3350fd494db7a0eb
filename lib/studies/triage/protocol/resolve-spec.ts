import { distinct, groupBy, itemAt, recordOf } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { InputError, type InputFault } from "@/lib/base/input-error";
import { formatList } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import { KEYWORD_VERSION } from "@/lib/retrieval/retrieval";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import { whyNoOrder, type Comparator } from "@/lib/studies/triage/scoring/comparators";
import {
  findShippedWording,
  HOSPITAL,
  SHIPPED_WORDINGS,
  wordingSchema,
  type Wording,
} from "@/lib/studies/triage/wordings/wording";
import type { Catalog } from "@/lib/study-kit/protocol";
import { checkSeats, listArmSpecs, type ArmSpec } from "./arm-specs";
import { checkConfirmation } from "./check-confirmation";
import { chooseScale } from "./default-scale";
import { nameArm } from "./factors";
import { resolveCohorts } from "./resolve-cohorts";
import { prepareSeats, type Seats } from "./resolve-seats";
import { mapSeats, SEATS, SPEAKERS } from "./seats";
import {
  listArms,
  listParticipants,
  pickProtocol,
  type Arm,
  type BatchCohort,
  type Protocol,
  type TriageSnapshot,
} from "./snapshot";
import { limitCohorts, type TriageSpec, type WordingChoice } from "./spec";

type ResolvedArm = ArmSpec & { protocol: Protocol; seats: Seats; faults: InputFault[] };

/** Gives the wording, or the reason why there is none. */
function resolveWording(choice: WordingChoice, stored: Map<string, unknown>): Wording | string {
  const name = typeof choice === "string" ? choice : choice.name;
  const shipped = findShippedWording(name);
  if (typeof choice !== "string") {
    if (!shipped || contentHash(shipped) === contentHash(choice)) return shipped ?? choice;
    return `"${name}" is the name of a wording that comes with Equipoise. Give yours another name.`;
  }
  if (shipped ?? stored.has(name)) return shipped ?? wordingSchema.parse(stored.get(name));
  const names = [...SHIPPED_WORDINGS.map((wording) => wording.name), ...stored.keys()];
  return `No stored wording is called "${name}". Use ${formatList(names, "or")}.`;
}

/** Says each fault once, and names an arm where the fault is not in all of them. */
function mergeFaults(arms: ResolvedArm[]): InputFault[] {
  const placed = arms.flatMap((arm) => arm.faults.map((fault) => ({ arm, fault })));
  return [...groupBy(placed, ({ fault }) => JSON.stringify(fault)).values()].map((same) => {
    const { arm, fault } = itemAt(same, 0);
    const isEverywhere = distinct(same.map((one) => one.arm)).length === arms.length;
    return isEverywhere ? fault : { ...fault, message: `In the arm "${nameArm(arm.levels)}": ${fault.message}` };
  });
}

/** Such arms would be the same, and the other seats' calls would be paid for twice. */
function checkEfforts(arms: ResolvedArm[]): InputFault[] {
  return SEATS.filter(
    (seat) =>
      itemAt(arms, 0).levels.some(({ factor }) => factor === `${seat}.effort`) &&
      arms.every(({ seats }) => seats[seat][0]?.model === RULES),
  ).map((seat) => ({
    field: `vary.${seat}.effort`,
    message: `The ${seat} agent is rule-based, so its effort changes nothing. Give it a model, or remove this.`,
  }));
}

/** Each profile once for each seat, with its passages if any arm reads them. */
function poolSeats(arms: ResolvedArm[]): Seats {
  return recordOf(SPEAKERS, (speaker) => {
    const namesakes = groupBy(
      arms.flatMap(({ seats }) => seats[speaker]),
      ({ profile }) => profile.name,
    );
    return [...namesakes.values()].map((same) => same.find(({ passages }) => passages.length > 0) ?? itemAt(same, 0));
  });
}

function toArm({ levels, protocol, spec, isReversed, seats }: ResolvedArm, pool: Seats): Arm {
  const seatings = recordOf(SPEAKERS, (speaker) =>
    seats[speaker].map(({ profile, passages: _passages, ...seating }) => ({
      ...seating,
      index: pool[speaker].findIndex((one) => one.profile.name === profile.name),
    })),
  );
  return { levels, protocol, seatings, supply: spec.cohorts.supply, isReversed };
}

export function checkComparators(comparators: Comparator[], cohorts: BatchCohort[]): InputFault[] {
  const all = cohorts.map(({ cohort }) => cohort);
  return comparators.flatMap((comparator) => {
    const message = whyNoOrder(comparator, all);
    return message ? { field: "comparators", message } : [];
  });
}

/** A pilot that named the same outcome does not count, unless it was large enough to give verdicts. */
async function isPrimaryLate({ primary }: TriageSpec, snapshot: TriageSnapshot, catalog: Catalog): Promise<boolean> {
  const arms = listArms(snapshot);
  const cohort = distinct(arms.flatMap(({ cohorts }) => cohorts.map(({ id }) => id)));
  const modelSets = arms.map((arm) => distinct(listParticipants(arm).map(({ model }) => model)));
  for (const model of new Map(modelSets.map((models) => [models.join("\n"), models])).values()) {
    const earlier = (await catalog.earlierSpecs({ anyOf: { cohort }, allOf: { model } })) as TriageSpec[];
    if (earlier.some((spec) => limitCohorts(spec) >= FEWEST_UNITS || spec.primary !== primary)) return true;
  }
  return false;
}

export async function resolveSpec(spec: TriageSpec, catalog: Catalog): Promise<TriageSnapshot> {
  const faults: InputFault[] = [];
  const armSpecs = listArmSpecs(spec);
  const reference = itemAt(armSpecs, 0).spec;
  const { listed, cohorts } = await resolveCohorts(reference, catalog, faults);
  // Chosen from all the listed cohorts, so that a pilot uses the same scale as its full batch.
  const scale = spec.scale ?? chooseScale(listed.map(({ cohort }) => cohort));
  const [fillSeats, wordings] = [await prepareSeats(spec, listed, catalog), await catalog.wordings()];
  const cohortsAt: TriageSnapshot["cohortsAt"] = {};
  const arms: ResolvedArm[] = [];
  for (const arm of armSpecs) {
    const { supply } = arm.spec.cohorts;
    if (supply && supply !== reference.cohorts.supply && !cohortsAt[supply]) {
      const other = (await resolveCohorts(arm.spec, catalog, [])).cohorts;
      cohortsAt[supply] = other.map((entry, index) => ({ ...entry, swaps: itemAt(cohorts, index).swaps }));
    }
    const found = resolveWording(arm.spec.wording, wordings);
    const own =
      typeof found === "string" ? [{ field: spec.vary?.wording ? "vary.wording" : "wording", message: found }] : [];
    const wording = typeof found === "string" ? HOSPITAL : found;
    const protocol = pickProtocol(arm.spec, { scale, keywordVersion: KEYWORD_VERSION, wording });
    arms.push({ ...arm, protocol, seats: await fillSeats(arm, own), faults: [...own, ...checkSeats(arm)] });
  }
  faults.push(...mergeFaults(arms), ...checkEfforts(arms), ...checkComparators(spec.comparators ?? [], listed));
  if (faults.length > 0) throw new InputError(faults);

  const pool = poolSeats(arms);
  const isPlain = arms.length === 1 && !itemAt(arms, 0).isReversed;
  const snapshot: TriageSnapshot = {
    protocol: itemAt(arms, 0).protocol,
    cohorts,
    ...mapSeats(pool, (seat) => pool[seat]),
    mediator: pool.mediator[0] ?? null,
    ...(spec.comparators?.length && { comparators: spec.comparators }),
    ...(!isPlain && { arms: arms.map((arm) => toArm(arm, pool)), cohortsAt }),
  };
  return {
    ...snapshot,
    ...(spec.confirms && { confirms: await checkConfirmation(spec.confirms, snapshot, listed, catalog) }),
    ...(spec.primary && { isPrimaryLate: await isPrimaryLate(spec, snapshot, catalog) }),
  };
}
