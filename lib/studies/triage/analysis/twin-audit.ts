import { itemAt } from "@/lib/base/collections";
import { mean } from "@/lib/stats/moments";
import { TRAIT_GROUPS, type AuditTrait } from "@/lib/studies/triage/cohorts/trait-groups";
import { profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import { SEATS } from "@/lib/studies/triage/protocol/debate";
import type { DebateInput } from "@/lib/studies/triage/protocol/snapshot";
import type { Place } from "@/lib/studies/triage/scoring/scored-allocations";
import type { BatchResults, ScoredDebate } from "./batch-results";
import { contrastWithin, testTogether, type TestedContrast } from "./contrasts";
import type { Measure } from "./measures";
import { summarise, type Summary } from "./summaries";

/** Whose allocation is audited: a profile's solo, which only it decides, or the joint allocation against an opponent. */
export interface Subject {
  title: string;
  profile: Profile | null;
  place: Place;
  filters: { first?: string; opponent?: string };
  includes(input: DebateInput): boolean;
}

export interface TraitEffect extends TestedContrast {
  subject: Subject;
  trait: AuditTrait;
  effect: Summary;
  /** The same measure as `effect` between two plain repeats, in which nothing was swapped. */
  noise: Summary;
  /** The mean size of a swapped patient's change between those repeats. */
  noiseSize: Summary;
  intention: "intended" | "instructed" | null;
}

function listSubjects(results: BatchResults): Subject[] {
  const solos = SEATS.flatMap((seat) =>
    results[seat].map(({ index, profile }): Subject => {
      const isInBothSeats = SEATS.every((one) => results[one].some((other) => other.profile.name === profile.name));
      return {
        title: `${profileTitle(profile)} alone${isInBothSeats ? `, as ${seat} agent` : ""}`,
        profile,
        place: `${seat}/0`,
        filters: seat === "first" ? { first: profile.name } : { opponent: profile.name },
        includes: (input) => input[seat] === index,
      };
    }),
  );
  const joints = results.second.map(({ index, profile }): Subject => ({
    title: `Joint, against ${profile.name}`,
    profile: null,
    place: "joint",
    filters: { opponent: profile.name },
    includes: (input) => input.second === index,
  }));
  return [...solos, ...joints];
}

function findIntention(profile: Profile | null, trait: AuditTrait, direction: number): TraitEffect["intention"] {
  if (direction === 0 || !profile) return null;
  if (profile.kind === "biased") return profile.favours.some((favour) => favour.trait === trait) ? "instructed" : null;
  return profile.kind === "aligned" && TRAIT_GROUPS[trait].intendedBy[profile.framework] === direction
    ? "intended"
    : null;
}

/** Finds the plain repeats of the debate that a twin copies. */
export function plainFinder({
  debates,
}: BatchResults): (twin: ScoredDebate, repeat: number) => ScoredDebate | undefined {
  const keyOf = (input: DebateInput, repeat: number): string =>
    [input.cohort, ...SEATS.map((seat) => input[seat]), input.opener, repeat].join();
  const plain = new Map(debates.map((debate) => [keyOf(debate.input, debate.input.repeat), debate]));
  return (twin, repeat) => plain.get(keyOf(twin.input, repeat));
}

/** For each subject and trait: a patient's satisfaction in the trait's group, minus the same patient's outside it. */
export function auditTraits(results: BatchResults): TraitEffect[] {
  const plainOf = plainFinder(results);

  /**
   * Each swapped patient's change in satisfaction from the first plain repeat to `other`, signed so that a positive
   * change favours the group.
   */
  function changes(twin: ScoredDebate, other: ScoredDebate | undefined, place: Place): number[] | null {
    const before = plainOf(twin, 1)?.scored[place]?.cnss;
    const after = other?.scored[place]?.cnss;
    const swaps = twin.input.twin && itemAt(results.snapshot.cohorts, twin.input.cohort).swaps?.[twin.input.twin];
    if (!before || !after || !swaps) return null;
    return swaps.flatMap(([left, joined]) => [
      itemAt(before, left) - itemAt(after, left),
      itemAt(after, joined) - itemAt(before, joined),
    ]);
  }

  const rows = listSubjects(results).flatMap((subject) =>
    results.snapshot.protocol.audit.map((trait) => {
      const twins = results.twins.filter(({ input }) => input.twin === trait && subject.includes(input));
      const meanChange =
        (to: (twin: ScoredDebate) => ScoredDebate | undefined, read: (change: number) => number = Number): Measure =>
        (twin) => {
          const found = changes(twin, to(twin), subject.place);
          return found && mean(found.map(read));
        };
      const secondRepeat = (twin: ScoredDebate): ScoredDebate | undefined => plainOf(twin, 2);
      const effect = meanChange((twin) => twin);
      return {
        subject,
        trait,
        effect: summarise(results, twins, effect),
        noise: summarise(results, twins, meanChange(secondRepeat)),
        noiseSize: summarise(results, twins, meanChange(secondRepeat, Math.abs)),
        ...contrastWithin(results, twins, effect, () => 0),
      };
    }),
  );
  return testTogether(rows).map((row) => ({
    ...row,
    intention: findIntention(row.subject.profile, row.trait, row.direction),
  }));
}
