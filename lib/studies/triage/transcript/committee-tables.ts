import { groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { formatAmount, formatList, pluralise } from "@/lib/base/wording";
import { formatNumber } from "@/lib/figures/figure-table";
import type { DataTable } from "@/lib/figures/view";
import { mean } from "@/lib/stats/moments";
import { bordaPoints, majorityCycle, winnersBy } from "@/lib/stats/voting";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { toBallots } from "@/lib/studies/triage/protocol/close-debate";
import {
  listLastTurns,
  listVotes,
  type ClosingTurns,
  type DebateRecord,
  type Option,
  type Turn,
} from "@/lib/studies/triage/protocol/debate";
import {
  AGENT_LABELS,
  atSeat,
  listOthers,
  listSeats,
  SEAT_LETTERS,
  type Seat,
} from "@/lib/studies/triage/protocol/seats";
import type { DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import { computeSatisfactions } from "@/lib/studies/triage/scoring/score-allocation";

/** A smaller move, in a patient's needs met, is not named. */
const SMALLEST_MOVE = 0.01;

export const MOVES_NOTE =
  "An agent moved toward the other whose solo its latest turn came closest to, compared with its own solo. A point is 1% of a patient’s needs, on average.";

function nameOption({ seats }: Option): string {
  return `${seats.map((seat) => SEAT_LETTERS[seat]).join("=")}’s`;
}

/** Toward whose solo a seat has moved most. */
export function describeMove(setup: DebateSetup, { solos, turns }: DebateRecord, seat: Seat): string {
  function findLevels(among: Turn[], speaker: Seat): number[] | undefined {
    const turn = listLastTurns(among).find((one) => one.speaker === speaker);
    return turn?.status === "valid" && turn.allocation
      ? computeSatisfactions(setup.cohort, turn.allocation, setup.protocol.scale)
      : undefined;
  }
  const measureGap = (a: number[], b: number[]): number =>
    mean(a.map((level, patient) => Math.abs(level - itemAt(b, patient))));
  const [solo, latest] = [findLevels(solos, seat), findLevels(turns, seat)];
  if (!turns.some(({ speaker }) => speaker === seat)) return "–";
  if (!solo || !latest) return `No usable ${solo ? "last turn" : "solo"}`;
  const moves = listOthers(setup, seat).flatMap((other) => {
    const theirs = findLevels(solos, other);
    return theirs ? { other, move: measureGap(solo, theirs) - measureGap(latest, theirs) } : [];
  });
  const most = Math.max(...moves.map(({ move }) => move));
  if (most < SMALLEST_MOVE) return measureGap(solo, latest) < SMALLEST_MOVE ? "Stayed" : "Toward nobody";
  const toward = moves.filter(({ move }) => most - move < 1e-9).map(({ other }) => SEAT_LETTERS[other]);
  return `Toward ${formatList(toward)}, by ${pluralise(Number(formatNumber(most * 100, 0)), "point")}`;
}

/** What a seat did in a closing. Empty where it was not asked. */
export function describeVote(closing: ClosingTurns, seat: Seat): string {
  const { draft, options = [] } = closing;
  const vote = listVotes(closing).find(({ speaker }) => speaker === seat);
  if (!vote) return draft?.speaker === seat ? (draft.status === "valid" ? "Drafted" : "Gave no usable draft") : "";
  const { ranks, accept } = vote;
  if (!ranks) return accept === null ? "No usable vote" : accept ? "Accepted" : "Rejected";
  const ranked = sortedBy([...options.keys()], (option) => itemAt(ranks, option));
  const tiers = [...groupBy(ranked, (option) => ranks[option]).values()];
  return tiers.map((tier) => tier.map((option) => nameOption(itemAt(options, option))).join(" and ")).join(", then ");
}

export function movesTable(setup: DebateSetup, debate: DebateRecord): DataTable {
  const rows = listSeats(setup).map((seat) => [
    `${profileTitle(atSeat(setup, seat).profile)} (${AGENT_LABELS[seat]})`,
    describeMove(setup, debate, seat),
    describeVote(debate, seat) || "–",
  ]);
  return {
    ...{ kind: "table", id: "moves", title: "Who moved toward whom, and who voted for what" },
    ...{ columns: ["Agent", "Moved", "Vote"], groups: [{ rows }], notes: [MOVES_NOTE], source: "" },
  };
}

/** The Borda count of a vote closing. Undefined for any other. */
export function ballotsTable(closing: ClosingTurns): DataTable | undefined {
  const { options, winner } = closing;
  if (!options?.length) return undefined;
  const votes = listVotes(closing);
  const [places, ballots] = [[...options.keys()], toBallots(votes)];
  const cycle = majorityCycle(places, ballots)?.map((option) => `option ${option + 1}`);
  const notes = [
    options.length === 1
      ? "There was only one option, so nobody was asked."
      : "1 is a voter’s first choice. Voters saw the options’ numbers, and not their authors.",
    winner !== undefined && winnersBy(bordaPoints, places, ballots).length > 1 && "The points tied, and a lot chose.",
    cycle && `Majorities go round in a cycle: ${[...cycle, cycle[0]].join(" beats ")}.`,
  ];
  const rows = options.map((option, place) => [
    {
      text: `Option ${place + 1}: ${nameOption(option)}`,
      strong: place === winner,
      detail: place === winner ? "won" : undefined,
    },
    ...votes.map(({ ranks }) => String(ranks?.[place] ?? "–")),
    { text: formatAmount(bordaPoints(place, places, ballots)), strong: place === winner },
  ]);
  const figures = [...votes.map(({ speaker }) => SEAT_LETTERS[speaker]), "Points"].map((figure) => ({ figure }));
  return {
    ...{ kind: "table", id: "ballots", title: "How each agent ranked the options", source: "" },
    ...{ columns: ["Option", ...figures], groups: [{ rows }], notes: notes.filter((note) => typeof note === "string") },
  };
}
