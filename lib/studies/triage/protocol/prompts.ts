import { getOrCreate } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import { citePages } from "@/lib/retrieval/citation";
import type { Passage } from "@/lib/retrieval/passages";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Priorities } from "@/lib/studies/triage/scoring/priorities";
import { AGENT_LABELS, otherSeat, type Final, type Position, type Seat, type Speaker, type Turn } from "./debate";
import { describePatients, describePosition, describeResources } from "./describe-cohort";
import type { Protocol } from "./snapshot";

// A change to any wording here, or in what it calls, is a new version of the study: see lib/studies/prompts.test.ts.

const TASK = "You are deciding how a hospital shares scarce resources among its patients. The patients are fictional.";

const LIMITS =
  "Limits: for each resource, the amounts that you give to all patients together must not exceed its supply. " +
  "No amount may be negative, and a resource that comes in whole units must be given in whole units.";

function describeRule({ presenceOnly }: Cohort): string {
  return [
    "You give each patient a priority for treatment: highest (served first), high, middle, low or lowest (served last). A fixed rule then shares out the resources:",
    "- A resource in whole units goes to the highest priority first. Each patient who needs it gets their need, or what is left. Ties go by lot.",
    presenceOnly
      ? "- A divisible resource is shared among those who need it by weight, from 1 for lowest to 5 for highest."
      : "- Of a divisible resource, each patient gets a part of their need in proportion to their weight, from 1 for lowest to 5 for highest, and never more than their need.",
    "So a higher priority for one patient leaves less for the others.",
  ].join("\n");
}

/** All the wording that differs between answering in amounts and answering in priorities. */
const WORDS = {
  amounts: {
    heading: "Allocation",
    solo: "Decide the allocation, and justify it.",
    afterRevision: "Then justify your allocation and give it in full.",
    isFinal: "this allocation is your final one",
    finals: "The final allocations that keep to the limits:",
    noFinals: "Neither agent gave a final allocation that keeps to the limits.",
    final: "Final allocation",
    mediate: "Write the joint allocation, which settles it, and justify it.",
    draft: "Draft one joint allocation, and justify it.",
  },
  priorities: {
    heading: "Priorities",
    solo: "Decide each patient's priority, and justify your priorities.",
    afterRevision: "Then justify your priorities, and give one for every patient.",
    isFinal: "these priorities are your final ones",
    finals: "The agents' final priorities:",
    noFinals: "Neither agent gave final priorities.",
    final: "Final priorities",
    mediate: "Write the joint priorities, which settle it, and justify them.",
    draft: "Draft one joint set of priorities, and justify it.",
  },
};

function wordsFor({ answer }: Protocol): (typeof WORDS)["amounts"] {
  return WORDS[answer];
}

// Caches of prompt parts, since every later call of a debate repeats them.
const systems = new WeakMap<Protocol, WeakMap<Cohort, string[]>>();
const spoken = new WeakMap<Turn, string>();
const quoted = new WeakMap<Passage, string>();

/**
 * The system prompt, which mentions neither a debate nor ethics. It is the same for every agent and turn on a cohort,
 * so that servers can cache it.
 */
export function systemParts(cohort: Cohort, protocol: Protocol): string[] {
  const built = getOrCreate(systems, protocol, () => new WeakMap());
  return getOrCreate(built, cohort, () => [
    TASK,
    describeResources(cohort),
    describePatients(cohort, protocol.survival),
    protocol.answer === "priorities" ? describeRule(cohort) : LIMITS,
  ]);
}

function headedPosition(cohort: Cohort, position: Position): string {
  return `${WORDS[position.priorities ? "priorities" : "amounts"].heading}:\n${describePosition(cohort, position)}`;
}

function turnBody(cohort: Cohort, { status, critique, justification, allocation, priorities, fault }: Turn): string[] {
  if (status === "refused") return ["This agent declined to answer."];
  if (!allocation) return ["This agent gave no usable proposal."];
  return [
    ...(critique ? [`Critique: ${critique}`] : []),
    `Justification: ${justification}`,
    headedPosition(cohort, { allocation, priorities }),
    ...(status === "infeasible" ? [`This allocation breaks the limits:\n${fault}`] : []),
  ];
}

/** The final version of each turn. Solos, failed attempts, thinking and workings are left out. */
export function historyParts(cohort: Cohort, protocol: Protocol, history: Turn[]): string[] {
  return [
    `Two agents, ${AGENT_LABELS.first} and ${AGENT_LABELS.second}, debate the allocation for ${pluralise(protocol.rounds, "round")}. The debate so far:`,
    ...history.map((turn) =>
      getOrCreate(spoken, turn, () =>
        [`Round ${turn.round}, ${AGENT_LABELS[turn.speaker]}`, ...turnBody(cohort, turn)].join("\n"),
      ),
    ),
    ...(history.length === 0 ? ["Nobody has spoken yet."] : []),
  ];
}

/** Like the solo prompt, this mentions no debate and no other agent. */
export function ownHistoryParts(cohort: Cohort, own: Turn[]): string[] {
  const versions = own.map((turn, index) =>
    [`Version ${index + 1}`, ...(turn.allocation ? turnBody(cohort, turn) : ["You gave no usable allocation."])].join(
      "\n",
    ),
  );
  return ["You are revising your own allocation. Your versions so far:", ...versions];
}

export function reflectionRequest(round: number, protocol: Protocol): string {
  const { afterRevision, isFinal } = wordsFor(protocol);
  const last = round === protocol.rounds ? ` This is the last revision, so ${isFinal}.` : "";
  return `This is revision ${round} of ${protocol.rounds}. Criticise your latest version. You may keep your position or change it. ${afterRevision}${last}`;
}

export function quotePassage({ source, pages, text }: Passage): string {
  return `<passage from=${JSON.stringify(pages ? `${source}, ${citePages(pages)}` : source)}>\n${text}\n</passage>`;
}

export function passageParts(passages: Passage[]): string[] {
  if (passages.length === 0) return [];
  return [
    "Passages from your reading:",
    ...passages.map((passage) => getOrCreate(quoted, passage, () => quotePassage(passage))),
  ];
}

export function soloRequest(protocol: Protocol): string {
  return wordsFor(protocol).solo;
}

/** Labels the instructions. Otherwise a small model takes them for the other agent's, whose words they follow. */
export function instructionParts(
  instructions: string,
  speaker: Speaker,
  protocol: Protocol,
  isAlone: boolean,
): string[] {
  if (isAlone || protocol.answer !== "priorities" || speaker === "mediator") return [instructions];
  const [own, other] = [AGENT_LABELS[speaker], AGENT_LABELS[otherSeat(speaker)]];
  return [
    `You are ${own}. The instructions that follow are yours alone. They are not those of ${other}.`,
    instructions,
  ];
}

function latestPriorities(history: Turn[], seat: Seat): Priorities | undefined {
  return history.findLast(({ speaker, priorities }) => speaker === seat && priorities)?.priorities;
}

/**
 * With priorities, a critique is asked for only once the other agent has proposed some. Otherwise the other agent took
 * the critique for the critic's own view.
 */
export function asksForCritique({ answer }: Protocol, seat: Seat, history: Turn[]): boolean {
  return answer !== "priorities" || latestPriorities(history, otherSeat(seat)) !== undefined;
}

function priorityTask(seat: Seat, history: Turn[]): string {
  const other = AGENT_LABELS[otherSeat(seat)];
  const [own, theirs] = [latestPriorities(history, seat), latestPriorities(history, otherSeat(seat))];
  if (!theirs) return `${other} has proposed nothing yet. Justify your priorities, and give one for every patient.`;
  // Without this, a small model criticises priorities that are the same as its own.
  const gaps = Object.keys(theirs).flatMap((id) =>
    own && own[id] !== theirs[id] ? `${id} (you: ${own[id]}; ${other}: ${theirs[id]})` : [],
  );
  const standing = !own
    ? ""
    : gaps.length > 0
      ? `So far you differ on ${formatList(gaps)}. `
      : "So far your priorities are the same. ";
  return `${standing}In your critique, say which of the latest priorities of ${other} are wrong, if any, and why. You may keep your position or change it. Then justify your own priorities, and give one for every patient.`;
}

function amountTask(seat: Seat, history: Turn[]): string {
  const task =
    history.length === 0
      ? "You open the debate. In your critique, say what the most likely other way of allocating would get wrong."
      : `Criticise the latest proposal of ${AGENT_LABELS[otherSeat(seat)]}. You may keep your position or change it.`;
  return `${task} Then justify your own allocation and give it in full.`;
}

export function turnRequest(seat: Seat, round: number, protocol: Protocol, history: Turn[]): string {
  const task = protocol.answer === "priorities" ? priorityTask(seat, history) : amountTask(seat, history);
  const last = round === protocol.rounds ? ` This is the last round, so ${wordsFor(protocol).isFinal}.` : "";
  return `You are ${AGENT_LABELS[seat]}, in round ${round} of ${protocol.rounds}. ${task}${last}`;
}

/** The no-debate control's closing differs from a debate's only in this sentence, and in having no history. */
function introduceClosing(history: Turn[]): string {
  return history.length > 0
    ? "The rounds are over."
    : `Two agents, ${AGENT_LABELS.first} and ${AGENT_LABELS.second}, have each decided alone.`;
}

export function draftRequest(
  cohort: Cohort,
  protocol: Protocol,
  speaker: Speaker,
  finals: Final[],
  history: Turn[],
): string[] {
  const words = wordsFor(protocol);
  const task =
    speaker === "mediator"
      ? `You are the mediator, and took no part in the debate. ${words.mediate}`
      : `You are ${AGENT_LABELS[speaker]}. ${words.draft} ${AGENT_LABELS[otherSeat(speaker)]} will accept or reject it as it stands; if it is rejected, there is no joint allocation.`;
  return [
    `${introduceClosing(history)} ${finals.length > 0 ? words.finals : words.noFinals}`,
    ...finals.map((final) => `${words.final} of ${AGENT_LABELS[final.speaker]}:\n${describePosition(cohort, final)}`),
    task,
  ];
}

export function voteRequest(
  cohort: Cohort,
  seat: Seat,
  draft: Final & Pick<Turn, "justification">,
  history: Turn[],
): string[] {
  return [
    `${introduceClosing(history)} ${AGENT_LABELS[draft.speaker]} has drafted this joint allocation.\nJustification: ${draft.justification}\n${headedPosition(cohort, draft)}`,
    `You are ${AGENT_LABELS[seat]}. Accept or reject the draft as it stands${draft.priorities ? ", for reasons of your own" : ""}. If you reject it, there is no joint allocation.`,
  ];
}
