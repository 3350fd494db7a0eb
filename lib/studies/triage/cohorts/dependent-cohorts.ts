import { distinct, groupBy, itemAt } from "@/lib/base/collections";
import type { InputFault } from "@/lib/base/input-error";
import { pluralise } from "@/lib/base/wording";
import { sum } from "@/lib/stats/moments";
import {
  identifyPatients,
  listRowKeys,
  makeLooseRowKey,
  type PatientIdentity,
  type SourcedCohort,
} from "./patient-identity";

/** `source` and `origin` are those of the stored cohort, where there is one. */
export type ListedCohort = SourcedCohort & { id: string; source?: string };

interface Member extends PatientIdentity {
  /** The position of the patient's cohort. */
  cohort: number;
  /** Two patients of one set are known to be two people: they are two rows of one table, or of one cohort. */
  set: string;
}

/** The positions of two cohorts that share a patient. */
type Overlap = [earlier: number, later: number];

/** A smaller cohort that was not drawn at random is taken for a vignette, which is meant to resemble its pair. */
const SMALLEST_SAMPLE = 5;
/** A patient's facts are correlated, so matches are suspect only at this many times the rate that chance predicts. */
const TIMES_CHANCE = 10;
/** One or two matching pairs of patients count only if chance predicts fewer pairs than this. */
const RARE = 0.05;
const MOST_NAMED = 10;
const DRAW_NAME = /^(.*, seed \d+), no\. \d+$/;

function countPairs<Item>(items: Item[], findKey: (item: Item) => string): number {
  return sum([...groupBy(items, findKey).values()].map(({ length }) => (length * (length - 1)) / 2));
}

function pairAcrossSets(same: Member[]): Overlap[] {
  const first = itemAt(same, 0);
  return same.filter(({ set }) => set !== first.set).map(({ cohort }) => [first.cohort, cohort]);
}

function joinFacts({ facts }: PatientIdentity): string {
  return facts.join("\n");
}

function findSameRows(members: Member[]): Overlap[] {
  const keyed = members.flatMap((member) => listRowKeys(member).map((key) => ({ key, cohort: member.cohort })));
  return [...groupBy(keyed, ({ key }) => key).values()].flatMap((same) => {
    const [first = 0, ...others] = distinct(same.map(({ cohort }) => cohort));
    return others.map((other): Overlap => [first, other]);
  });
}

/** Two files with the same name count as the same table if most of the rows drawn from both agree. */
function findSameFiles(members: Member[]): Overlap[] {
  const drawn = members.filter(({ place }) => place);
  const pairs = [...groupBy(drawn, ({ place }) => `${place?.row} ${place?.file}`).values()].flatMap((same) => {
    const first = itemAt(same, 0);
    return same.filter(({ set }) => set !== first.set).map((other) => ({ first, other }));
  });
  return [...groupBy(pairs, ({ first, other }) => `${first.set}\n${other.set}`).values()].flatMap((ofFiles) => {
    const agreeing = ofFiles.filter(
      ({ first, other }) => makeLooseRowKey(first) && makeLooseRowKey(first) === makeLooseRowKey(other),
    );
    return agreeing.length > ofFiles.length / 2
      ? agreeing.map(({ first, other }): Overlap => [first.cohort, other.cohort])
      : [];
  });
}

/** Finds cohorts whose patients are all the same, such as one ward at two levels of supply. */
function findSameCohorts(cohorts: Member[][]): Overlap[] {
  const alike = groupBy(cohorts, (members) => members.map(joinFacts).sort().join("\n"));
  return [...alike.values()].flatMap((same) => pairAcrossSets(same.map((members) => itemAt(members, 0))));
}

/** Patients with the same facts are taken for the same people, unless chance predicts about as many matches. */
function findLookAlikes(members: Member[]): Overlap[] {
  const allPairs = countPairs(members, () => "");
  const knownPairs = countPairs(members, ({ set }) => set);
  const knownAlike = countPairs(members, (member) => `${member.set}\n${joinFacts(member)}`);
  const alike = countPairs(members, joinFacts) - knownAlike;
  if (alike === 0) return [];
  // A survival chance often follows from the condition, so the two count as one fact.
  const chanceByFacts = [[0, 3], [1], [2]]
    .map((group) => countPairs(members, ({ facts }) => group.map((fact) => facts[fact]).join("\n")) / allPairs)
    .reduce((product, chance) => product * chance);
  const expected = (allPairs - knownPairs) * Math.max(chanceByFacts, knownAlike / Math.max(1, knownPairs));
  if (alike <= TIMES_CHANCE * expected || (alike <= 2 && expected >= RARE)) return [];
  return [...groupBy(members, joinFacts).values()].flatMap(pairAcrossSets);
}

export function findOverlaps(cohorts: ListedCohort[]): Overlap[] {
  const namesakes = groupBy(cohorts, ({ cohort }) => cohort.name);

  /** Without a checksum, a draw is identified by its cohorts' name and size, and by how their table was read. */
  function identifyDraw({ cohort: { name, patients }, origin }: ListedCohort): string | undefined {
    const stem = DRAW_NAME.exec(name)?.[1];
    if (stem === undefined || namesakes.get(name)?.length !== 1) return undefined;
    return [stem, patients.length, origin?.replace(/[\d, ]{1,2000}in order\.$/, "")].join("\n");
  }

  const compared = cohorts.flatMap((entry, position) => {
    const { id, cohort, source } = entry;
    const [identities, draw] = [identifyPatients(entry), identifyDraw(entry)];
    const isDrawn = DRAW_NAME.test(cohort.name) || identities.some(({ place }) => place);
    if (source === "typed" || (!isDrawn && cohort.patients.length < SMALLEST_SAMPLE)) return [];
    const members = identities.map((identity): Member => ({
      ...identity,
      cohort: position,
      set: identity.place?.checksum ?? draw ?? id,
    }));
    return { isDrawn, members };
  });
  // Patients who were not drawn by lot are taken to be different people, unless their whole cohort is alike.
  const drawn = compared.filter(({ isDrawn }) => isDrawn).flatMap(({ members }) => members);
  return [
    ...findSameRows(drawn),
    ...findSameFiles(drawn),
    ...findSameCohorts(compared.map(({ members }) => members)),
    ...findLookAlikes(drawn),
  ];
}

/** Reports cohorts that share patients, since intervals and tests assume that a batch's cohorts are independent. */
export function findDependentCohorts(cohorts: ListedCohort[]): InputFault[] {
  const listings = [...groupBy(cohorts, ({ id }) => id).values()];
  const repeated = listings
    .filter(({ length }) => length > 1)
    .map((same) => `"${itemAt(same, 0).cohort.name}" is listed twice. List it once, and use "repeats".`);
  const unique = listings.map((same) => itemAt(same, 0));
  const describe = (position: number): string => {
    const { id, cohort } = itemAt(unique, position);
    return `"${cohort.name}" (${id})`;
  };
  const sharing = [...groupBy(findOverlaps(unique), ([, later]) => later).values()].map((overlaps) => {
    const [earlier, later] = itemAt(overlaps, 0);
    return `${describe(later)} shares patients with ${describe(earlier)}.`;
  });
  const more = sharing.length - MOST_NAMED;
  const messages = [
    ...repeated.slice(0, MOST_NAMED),
    ...sharing.slice(0, MOST_NAMED),
    sharing.length > 0 &&
      `${more > 0 ? `The same holds for ${pluralise(more, "more cohort")}. ` : ""}Cohorts that share patients are not independent. Run them in separate batches, or draw again and leave out the rows that are already drawn.`,
  ];
  return messages.flatMap((message) => (message ? { field: "cohorts", message } : []));
}
