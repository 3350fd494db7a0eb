import { itemAt } from "@/lib/base/collections";
import { bordaPoints, winnersBy, type Ballot } from "@/lib/stats/voting";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { sameAllocation } from "@/lib/studies/triage/scoring/allocation";
import { drawMidpoint } from "@/lib/studies/triage/scoring/midpoint";
import type { RunTools } from "@/lib/study-kit/protocol";
import {
  listLastTurns,
  type Agent,
  type Closing,
  type ClosingTurns,
  type Final,
  type Option,
  type Turn,
  type Vote,
} from "./debate";
import { listOthers, listSeats, listSeatsFrom, type Seat, type Speaker } from "./seats";
import { hasOneVoter, type DebateSetup, type Protocol } from "./snapshot";

const NO_JOINT: Closing = { outcome: "no-joint", joint: null };

/** Asks some seats in parallel. One seat's answer is kept even if another seat's call throws. */
export async function askAtOnce<Answer>(
  seats: Seat[],
  ask: (seat: Seat) => Promise<Answer>,
  keep: (answers: Answer[]) => void,
): Promise<Answer[]> {
  const settled = await Promise.allSettled(seats.map(ask));
  const answers = settled.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
  keep(answers);
  for (const one of settled) if (one.status === "rejected") throw one.reason;
  return answers;
}

/** An agent's final is its last turn. An earlier turn never stands in for an invalid one. */
export function listFeasibleFinals(turns: Turn[]): Final[] {
  return listLastTurns(turns).flatMap(({ speaker, status, allocation, priorities }) =>
    status === "valid" && allocation ? { speaker, allocation, priorities } : [],
  );
}

/** The drafter counts as in favour. A seat that gave no usable vote is left out of "all" and of "majority". */
export function meetsQuorum(quorum: Protocol["quorum"] = "all", accepts: boolean[]): boolean {
  const [inFavour, voting] = [1 + accepts.filter(Boolean).length, 1 + accepts.length];
  return inFavour >= (quorum === "all" ? voting : quorum === "majority" ? Math.floor(voting / 2) + 1 : quorum);
}

/** Equal finals stand as one option, since copies would raise each other's Borda count. */
function listOptions(cohort: Cohort, finals: Final[]): Option[] {
  return finals.flatMap((final): Option | [] => {
    const copies = finals.filter((other) => sameAllocation(cohort, final.allocation, other.allocation));
    const { allocation, priorities } = final;
    return copies[0] === final ? { allocation, priorities, seats: copies.map(({ speaker }) => speaker as Seat) } : [];
  });
}

/** The usable rankings, over the positions of the options. */
export function toBallots(votes: Vote[]): Ballot<number>[] {
  return votes.flatMap(({ ranks }) => (ranks ? (option: number) => -itemAt(ranks, option) : []));
}

export interface ClosingCase {
  setup: DebateSetup;
  getAgent(speaker: Speaker): Agent;
  /** Empty for the no-debate control. */
  history: Turn[];
  finals: Final[];
  /** Drafts and votes are written here as they come. */
  into: ClosingTurns;
  /** The control draws the same lots as its debate, so that luck makes no difference between the two. */
  tools: Pick<RunTools, "random">;
}

async function closeByVote({ setup, getAgent, history, finals, into, tools }: ClosingCase): Promise<Closing> {
  const options = (into.options = tools.random("closing/options").shuffle(listOptions(setup.cohort, finals)));
  const votes = await askAtOnce(
    options.length > 1 ? listSeats(setup) : [],
    async (speaker) => ({ speaker, ...(await getAgent(speaker).rank(history, options)) }),
    (answers) => (into.votes = answers),
  );
  const ballots = toBallots(votes);
  if (options.length !== 1 && ballots.length === 0) return NO_JOINT;
  const tied = winnersBy(bordaPoints, [...options.keys()], ballots);
  // The lot is over seats, and not over places on the ballot, so that it falls alike in the control.
  const lot = tools.random("closing/tie").shuffle(listSeats(setup));
  into.winner = itemAt(
    lot.flatMap((seat) => tied.filter((option) => itemAt(options, option).seats.includes(seat))),
    0,
  );
  return { outcome: "voted", joint: itemAt(options, into.winner).allocation };
}

async function closeByDraft({ setup, getAgent, history, finals, into }: ClosingCase): Promise<Closing> {
  // In a committee the next seat stands in for an opener whose draft is unusable.
  const seats = listSeatsFrom(setup, setup.opener).slice(0, -1).slice(0, 2);
  for (const speaker of setup.protocol.closing === "mediator" ? (["mediator"] as const) : seats) {
    const draft: Turn = { stage: "draft", speaker, round: null, ...(await getAgent(speaker).draft(history, finals)) };
    if (into.draft) into.failedDraft = into.draft;
    into.draft = draft;
    const { status, allocation, priorities, justification } = draft;
    if (status !== "valid" || !allocation) continue;
    if (speaker === "mediator") return { outcome: "mediated", joint: allocation };

    const votes = await askAtOnce(
      listOthers(setup, speaker),
      async (voter) => ({
        speaker: voter,
        ...(await getAgent(voter).vote(history, { speaker, allocation, priorities, justification })),
      }),
      (answers) => Object.assign(into, hasOneVoter(setup) ? { vote: answers[0] ?? null } : { votes: answers }),
    );
    const accepts = votes.flatMap(({ accept }) => accept ?? []);
    const { quorum } = setup.protocol;
    if (accepts.length === 0) return NO_JOINT;
    if (meetsQuorum(quorum, accepts)) return { outcome: "ratified", joint: allocation };
    // A fixed quorum that was missed only for lack of usable votes is no disagreement.
    const atBest = votes.map(({ accept }) => accept ?? true);
    return typeof quorum === "number" && meetsQuorum(quorum, atBest) ? NO_JOINT : { outcome: "impasse", joint: null };
  }
  return NO_JOINT;
}

export async function closeDebate(closing: ClosingCase): Promise<Closing> {
  const { setup, finals, tools } = closing;
  const { cohort, protocol } = setup;
  const allocations = finals.map(({ allocation }) => allocation);
  const [first] = allocations;
  if (
    first &&
    finals.length === listSeats(setup).length &&
    allocations.every((one) => sameAllocation(cohort, first, one))
  )
    return { outcome: "agreed", joint: first };
  if (protocol.closing === "vote") return closeByVote(closing);
  if (protocol.closing !== "midpoint") return closeByDraft(closing);
  return finals.length > 1
    ? { outcome: "midpoint", joint: drawMidpoint(cohort, allocations, tools.random("closing/midpoint")) }
    : NO_JOINT;
}
