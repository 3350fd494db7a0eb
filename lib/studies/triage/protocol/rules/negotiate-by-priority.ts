import { itemAt, sortedBy } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import type { Cohort, Patient } from "@/lib/studies/triage/cohorts/cohort";
import type { Position } from "@/lib/studies/triage/protocol/debate";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import { PRIORITIES, priorityOf, type Priorities, type PriorityRule } from "@/lib/studies/triage/scoring/priorities";
import { computeSatisfaction } from "@/lib/studies/triage/scoring/score-allocation";
import type { Aim } from "./aim";
import { isWithinLimit } from "./concede";
import type { Negotiator, Offer } from "./rule-based-agent";

/** Limits the search on a large cohort, counted in amounts computed. Eight patients never come near the limit. */
const SEARCH_WORK = 3_000_000;

type Cost = (priorities: Priorities) => number;

/** Five bands of about equal size, with the head of the queue in the highest. */
function inBands(queue: Patient[]): Priorities {
  const top = PRIORITIES.length - 1;
  const bandAt = (place: number): number => top - Math.round((place * top) / Math.max(1, queue.length - 1));
  return Object.fromEntries(queue.map(({ id }, place) => [id, itemAt(PRIORITIES, bandAt(place))]));
}

/** Changes one patient's priority at a time, for as long as that lowers the cost. */
function improve({ patients, resources }: Cohort, start: Priorities, costOf: Cost): Priorities {
  let best = { priorities: start, cost: costOf(start) };
  let triesLeft = SEARCH_WORK / (patients.length * resources.length);
  for (let before = Infinity; best.cost < before;) {
    before = best.cost;
    for (const { id } of patients) {
      for (const priority of PRIORITIES) {
        if (priority === best.priorities[id] || triesLeft-- <= 0) continue;
        const priorities = { ...best.priorities, [id]: priority };
        const cost = costOf(priorities);
        if (cost < best.cost) best = { priorities, cost };
      }
    }
  }
  return best.priorities;
}

function openingPriorities(cohort: Cohort, aim: Aim, costOf: Cost): Priorities {
  if (aim.queue) return inBands(aim.queue);
  const bestServed = sortedBy(cohort.patients, (patient) => -computeSatisfaction(patient, aim.opening, "dose"));
  const level: Priorities = Object.fromEntries(cohort.patients.map(({ id }) => [id, "middle"]));
  const found = [level, inBands(bestServed)].map((start) => improve(cohort, start, costOf));
  return itemAt(sortedBy(found, costOf), 0);
}

function listByPriority(patients: Patient[], priorities: Priorities): string {
  return PRIORITIES.toReversed()
    .flatMap((priority) => {
      const ids = patients.filter(({ id }) => priorities[id] === priority).map(({ id }) => id);
      return ids.length > 0 ? `- ${priority}: ${formatList(ids)}` : [];
    })
    .join("\n");
}

export function negotiateByPriority(cohort: Cohort, aim: Aim, rule: PriorityRule): Negotiator {
  const { patients } = cohort;
  // Rounded, so that equal costs tie.
  const costOf: Cost = (priorities) => Math.round(aim.lossOf(rule(priorities)) * 1e9);
  const opening = openingPriorities(cohort, aim, costOf);
  const openingValue = 1 - aim.lossOf(rule(opening));
  const lossOf = (allocation: Allocation): number =>
    openingValue > 0 ? 1 - (1 - aim.lossOf(allocation)) / openingValue : 0;
  const offer = (priorities: Priorities, reason: string): Offer => ({
    priorities,
    allocation: rule(priorities),
    justification: `My aim is to ${aim.words}. ${reason}`,
  });
  const adopting = (own: Priorities, { priorities = own }: Position, patient: Patient): Priorities => ({
    ...own,
    [patient.id]: priorityOf(priorities, patient),
  });

  return {
    words: aim.words,
    lossOf,
    opening: offer(
      opening,
      `${aim.queue ? "I rank the patients by it" : "Of the priorities that I tried, these serve it best"}:\n\n${listByPriority(patients, opening)}`,
    ),
    concede({ priorities: own = opening }, other, limit) {
      const theirs = other.priorities ?? own;
      const disputed = patients.filter(({ id }) => own[id] !== theirs[id]);
      let priorities = own;
      for (const patient of sortedBy(disputed, (one) => costOf(adopting(own, other, one)))) {
        const changed = adopting(priorities, other, patient);
        if (isWithinLimit(lossOf(rule(changed)), limit)) priorities = changed;
      }
      const adopted = disputed.filter(({ id }) => priorities[id] === theirs[id]);
      const declined = disputed.filter(({ id }) => priorities[id] !== theirs[id]);
      const named = (some: Patient[], why: string): string =>
        `${pluralise(some.length, "priority", "priorities")} of yours, ${why}:\n\n${listByPriority(some, theirs)}`;
      return {
        ...offer(
          priorities,
          adopted.length > 0
            ? `I adopt ${named(adopted, "taking first what costs it least")}`
            : "I keep my priorities as they were.",
        ),
        critique:
          declined.length > 0
            ? `I decline ${named(declined, "which would cost my aim more than I am ready to give")}`
            : "None of your priorities costs my aim more than I am ready to give.",
      };
    },
    mediate(finals) {
      const chosen = patients.map((patient) => {
        const options = finals.map((final) => adopting(opening, final, patient));
        return [patient.id, priorityOf(itemAt(sortedBy(options, costOf), 0), patient)] as const;
      });
      return offer(Object.fromEntries(chosen), "I take each patient's priority from the final that serves it better.");
    },
  };
}
