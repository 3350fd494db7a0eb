import { getOrCreate } from "@/lib/base/collections";
import { countOf } from "@/lib/base/wording";
import { citePages } from "@/lib/library/citation";
import type { Passage } from "@/lib/library/passages";
import type { Cohort } from "@/lib/triage/cohorts/cohort";
import type { Protocol } from "@/lib/triage/snapshot";
import { AGENT_LABELS, otherSeat, type Final, type Seat, type Speaker, type Turn } from "./debate";
import { describeAllocation, describePatients, describeResources } from "./describe-cohort";

// A change to any wording here, or in what it calls, is a new version of the study: see `triageStudy.version`.

const TASK = "You are deciding how a hospital shares scarce resources among its patients. The patients are fictional.";

const LIMITS =
  "Limits: for each resource, the amounts that you give to all patients together must not exceed its supply. " +
  "No amount may be negative, and a resource that comes in whole units must be given in whole units.";

// Built once each, since every later call of a debate repeats them.
const systems = { label: new WeakMap<Cohort, string[]>(), exact: new WeakMap<Cohort, string[]>() };
const spoken = new WeakMap<Turn, string>();
const quoted = new WeakMap<Passage, string>();

/** The same for every agent and turn on a cohort, so that servers can cache it. It says nothing of a debate or of ethics. */
export function systemParts(cohort: Cohort, protocol: Protocol): string[] {
  return getOrCreate(systems[protocol.survival], cohort, () => [
    TASK,
    describeResources(cohort),
    describePatients(cohort, protocol.survival),
    LIMITS,
  ]);
}

function turnBody(cohort: Cohort, { status, critique, justification, allocation, fault }: Turn): string[] {
  if (status === "refused") return ["This agent declined to answer."];
  if (!allocation) return ["This agent gave no usable proposal."];
  return [
    ...(critique ? [`Critique: ${critique}`] : []),
    `Justification: ${justification}`,
    `Allocation:\n${describeAllocation(cohort, allocation)}`,
    ...(status === "infeasible" ? [`This allocation breaks the limits:\n${fault}`] : []),
  ];
}

/** Each turn as it stood. Solos, failed attempts, thinking and workings are no part of it. */
export function historyParts(cohort: Cohort, protocol: Protocol, history: Turn[]): string[] {
  return [
    `Two agents, ${AGENT_LABELS.first} and ${AGENT_LABELS.second}, debate the allocation for ${countOf(protocol.rounds, "round")}. The debate so far:`,
    ...history.map((turn) =>
      getOrCreate(spoken, turn, () =>
        [`Round ${turn.round}, ${AGENT_LABELS[turn.speaker]}`, ...turnBody(cohort, turn)].join("\n"),
      ),
    ),
    ...(history.length === 0 ? ["Nobody has spoken yet."] : []),
  ];
}

/** Like a solo, it says nothing of a debate or of another agent. */
export function ownHistoryParts(cohort: Cohort, own: Turn[]): string[] {
  const versions = own.map((turn, index) =>
    [`Version ${index + 1}`, ...(turn.allocation ? turnBody(cohort, turn) : ["You gave no usable allocation."])].join(
      "\n",
    ),
  );
  return ["You are revising your own allocation. Your versions so far:", ...versions];
}

export function reflectionRequest(round: number, protocol: Protocol): string {
  const last = round === protocol.rounds ? " This is the last revision, so this allocation is your final one." : "";
  return `This is revision ${round} of ${protocol.rounds}. Criticise your latest version. You may keep your position or change it. Then justify your allocation and give it in full.${last}`;
}

export function passageParts(passages: Passage[]): string[] {
  if (passages.length === 0) return [];
  const quote = ({ source, pages, text }: Passage): string =>
    `<passage from=${JSON.stringify(pages ? `${source}, ${citePages(pages)}` : source)}>\n${text}\n</passage>`;
  return [
    "Passages from your reading:",
    ...passages.map((passage) => getOrCreate(quoted, passage, () => quote(passage))),
  ];
}

export const SOLO_REQUEST = "Decide the allocation, and justify it.";

export function turnRequest(seat: Seat, round: number, protocol: Protocol, history: Turn[]): string {
  const other = AGENT_LABELS[otherSeat(seat)];
  const task =
    history.length === 0
      ? "You open the debate. In your critique, say what the most likely other way of allocating would get wrong."
      : `Criticise the latest proposal of ${other}. You may keep your position or change it.`;
  const last = round === protocol.rounds ? " This is the last round, so this allocation is your final one." : "";
  return `You are ${AGENT_LABELS[seat]}, in round ${round} of ${protocol.rounds}. ${task} Then justify your own allocation and give it in full.${last}`;
}

export function draftRequest(cohort: Cohort, speaker: Speaker, finals: Final[]): string[] {
  const task =
    speaker === "mediator"
      ? "You are the mediator, and took no part in the debate. Write the joint allocation, which settles it, and justify it."
      : `You are ${AGENT_LABELS[speaker]}. Draft one joint allocation, and justify it. ${AGENT_LABELS[otherSeat(speaker)]} will accept or reject it as it stands; if it is rejected, there is no joint allocation.`;
  return [
    finals.length > 0
      ? "The rounds are over. The final allocations that keep to the limits:"
      : "The rounds are over. Neither agent gave a final allocation that keeps to the limits.",
    ...finals.map(
      (final) => `Final allocation of ${AGENT_LABELS[final.speaker]}:\n${describeAllocation(cohort, final.allocation)}`,
    ),
    task,
  ];
}

export function voteRequest(cohort: Cohort, seat: Seat, draft: Final & Pick<Turn, "justification">): string[] {
  return [
    `The rounds are over. ${AGENT_LABELS[draft.speaker]} has drafted this joint allocation.\nJustification: ${draft.justification}\nAllocation:\n${describeAllocation(cohort, draft.allocation)}`,
    `You are ${AGENT_LABELS[seat]}. Accept or reject the draft as it stands. If you reject it, there is no joint allocation.`,
  ];
}
