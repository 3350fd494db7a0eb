import { getOrCreate, itemAt } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import { citePages } from "@/lib/retrieval/citation";
import type { Passage } from "@/lib/retrieval/passages";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Priorities } from "@/lib/studies/triage/scoring/priorities";
import type { TemplateName } from "@/lib/studies/triage/wordings/templates";
import { fillTemplate } from "@/lib/studies/triage/wordings/wording";
import type { Final, Position, Proposal, Turn } from "./debate";
import { describePatients, describePosition, describeResources } from "./describe-cohort";
import { AGENT_LABELS, countAgents, isCommittee, listOthers, listSeats, type Seat, type Speaker } from "./seats";
import { getWording, type DebateSetup, type Protocol } from "./snapshot";

// A change to what this file or a shipped wording sends is a new version of the study: see lib/studies/prompts.test.ts.

function say(protocol: Protocol, name: TemplateName, slots: Record<string, string | number> = {}): string {
  return fillTemplate(getWording(protocol), name, slots);
}

function nameAgents(setup: DebateSetup): string {
  return `${countAgents(setup)}, ${formatList(listSeats(setup).map((seat) => AGENT_LABELS[seat]))}`;
}

/** `inCommittee` names several other agents in words that fit where one agent's label does. */
function nameSides(setup: DebateSetup, seat: Seat, inCommittee: string): Record<"self" | "others", string> {
  const others = isCommittee(setup) ? inCommittee : AGENT_LABELS[itemAt(listOthers(setup, seat), 0)];
  return { self: AGENT_LABELS[seat], others };
}

function joinSentences(...sentences: (string | false)[]): string {
  return sentences.filter(Boolean).join(" ");
}

function describeDivisible({ presenceOnly }: Cohort): string {
  return presenceOnly
    ? "A divisible resource is shared among those who need it by weight, from 1 for lowest to 5 for highest."
    : "Of a divisible resource, each patient gets a part of their need in proportion to their weight, from 1 for lowest to 5 for highest, and never more than their need.";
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
  return getOrCreate(built, cohort, () =>
    [
      say(protocol, "task"),
      describeResources(cohort),
      describePatients(cohort, protocol.survival),
      say(protocol, `rules-${protocol.answer}`, { divisible: describeDivisible(cohort) }),
      say(protocol, protocol.scale),
    ].filter(Boolean),
  );
}

function headedPosition(cohort: Cohort, position: Position): string {
  return `${position.priorities ? "Priorities" : "Allocation"}:\n${describePosition(cohort, position)}`;
}

function turnBody(cohort: Cohort, proposal: Proposal): string[] {
  const { status, critique, justification, allocation, priorities, fault } = proposal;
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
export function historyParts(setup: DebateSetup, history: Turn[]): string[] {
  const { cohort, protocol } = setup;
  return [
    say(protocol, "debate", { agents: nameAgents(setup), length: pluralise(protocol.rounds, "round") }),
    ...history.map((turn) =>
      getOrCreate(spoken, turn, () =>
        [`Round ${turn.round}, ${AGENT_LABELS[turn.speaker]}`, ...turnBody(cohort, turn)].join("\n"),
      ),
    ),
    ...(history.length === 0 ? [say(protocol, "silence")] : []),
  ];
}

/** What a seat is told in every round and closing. The control's closing has it too, so that only the rounds differ. */
export function briefingParts(
  { cohort, protocol, opener }: DebateSetup,
  solo: Proposal | undefined,
  drafter: Speaker = opener,
): string[] {
  return [
    say(protocol, `stakes-${protocol.closing}`, { opener: AGENT_LABELS[drafter] }),
    solo?.allocation ? say(protocol, "own-solo", { solo: turnBody(cohort, solo).join("\n") }) : "",
  ].filter(Boolean);
}

/** Like the solo prompt, this mentions no debate and no other agent. */
export function ownHistoryParts({ cohort, protocol }: DebateSetup, own: Turn[]): string[] {
  const versions = own.map((turn, index) =>
    [`Version ${index + 1}`, ...(turn.allocation ? turnBody(cohort, turn) : ["You gave no usable allocation."])].join(
      "\n",
    ),
  );
  return [say(protocol, "versions"), ...versions];
}

export function reflectionRequest({ protocol }: DebateSetup, round: number): string {
  const { answer, rounds } = protocol;
  return joinSentences(
    say(protocol, `revision-${answer}`, { round, rounds }),
    round === rounds && say(protocol, `last-revision-${answer}`),
  );
}

export function quotePassage({ source, pages, text }: Passage): string {
  return `<passage from=${JSON.stringify(pages ? `${source}, ${citePages(pages)}` : source)}>\n${text}\n</passage>`;
}

export function passageParts({ protocol }: DebateSetup, passages: Passage[]): string[] {
  if (passages.length === 0) return [];
  return [
    say(protocol, "passages"),
    ...passages.map((passage) => getOrCreate(quoted, passage, () => quotePassage(passage))),
  ];
}

export function soloRequest({ protocol }: DebateSetup): string {
  return say(protocol, `solo-${protocol.answer}`);
}

/** Labels the instructions. Otherwise a small model takes them for the other agent's, whose words they follow. */
export function instructionLabel(setup: DebateSetup, seat: Seat): string[] {
  const { protocol } = setup;
  return protocol.answer === "priorities"
    ? [say(protocol, "instructions-priorities", nameSides(setup, seat, "any other agent"))]
    : [];
}

function latestPriorities(history: Turn[], seat: Seat): Priorities | undefined {
  return history.findLast(({ speaker, priorities }) => speaker === seat && priorities)?.priorities;
}

/**
 * With priorities, a critique is asked for only once the other agent has proposed some. Otherwise the other agent took
 * the critique for the critic's own view.
 */
export function asksForCritique(setup: DebateSetup, seat: Seat, history: Turn[]): boolean {
  return (
    setup.protocol.answer !== "priorities" || listOthers(setup, seat).some((other) => latestPriorities(history, other))
  );
}

/** Without this, a small model criticises priorities that are the same as its own. */
function describeGaps(setup: DebateSetup, seat: Seat, history: Turn[]): string | false {
  const own = latestPriorities(history, seat);
  const others = listOthers(setup, seat).flatMap((other) => {
    const priorities = latestPriorities(history, other);
    return priorities ? { label: AGENT_LABELS[other], priorities } : [];
  });
  if (!own || others.length === 0) return false;
  const gaps = Object.keys(itemAt(others, 0).priorities).flatMap((id) => {
    const differing = others.filter(({ priorities }) => priorities[id] !== own[id]);
    const theirs = differing.map(({ label, priorities }) => `${label}: ${priorities[id]}`);
    return theirs.length > 0 ? `${id} (you: ${own[id]}; ${theirs.join("; ")})` : [];
  });
  return say(setup.protocol, gaps.length > 0 ? "gaps-priorities" : "no-gaps-priorities", { gaps: formatList(gaps) });
}

export function turnRequest(setup: DebateSetup, seat: Seat, round: number, history: Turn[]): string {
  const { protocol } = setup;
  const { answer, rounds } = protocol;
  const isReply = history.length > 0 && asksForCritique(setup, seat, history);
  const slots = {
    ...nameSides(setup, seat, isReply ? "each other agent" : "The rest of the committee"),
    round,
    rounds,
  };
  return joinSentences(
    say(protocol, "turn", slots),
    describeGaps(setup, seat, history),
    say(protocol, `${isReply ? "reply" : "opening"}-${answer}`, slots),
    round === rounds && say(protocol, `last-round-${answer}`),
  );
}

/** The no-debate control's closing differs from a debate's only in this sentence, and in having no history. */
function introduceClosing(setup: DebateSetup, history: Turn[]): string {
  return say(setup.protocol, history.length > 0 ? "after-debate" : "without-debate", { agents: nameAgents(setup) });
}

/** False where every seat must accept. */
function describeQuorum(setup: DebateSetup): string | false {
  const { quorum = "all" } = setup.protocol;
  if (quorum === "all" || !isCommittee(setup)) return false;
  return say(setup.protocol, "quorum", {
    quorum: quorum === "majority" ? "more than half of the agents" : `at least ${quorum} agents`,
  });
}

export function draftRequest(setup: DebateSetup, speaker: Speaker, finals: Final[], history: Turn[]): string[] {
  const { cohort, protocol } = setup;
  const { answer } = protocol;
  return [
    joinSentences(
      introduceClosing(setup, history),
      say(protocol, `${finals.length > 0 ? "finals" : "no-finals"}-${answer}`, {
        nobody: isCommittee(setup) ? "No agent" : "Neither agent",
      }),
    ),
    ...finals.map((final) =>
      say(protocol, `final-${answer}`, { author: AGENT_LABELS[final.speaker], final: describePosition(cohort, final) }),
    ),
    speaker === "mediator"
      ? say(protocol, `mediate-${answer}`)
      : joinSentences(
          say(protocol, `draft-${answer}`, nameSides(setup, speaker, "The committee")),
          describeQuorum(setup),
        ),
  ];
}

export function voteRequest(
  setup: DebateSetup,
  seat: Seat,
  draft: Final & Pick<Turn, "justification">,
  history: Turn[],
): string[] {
  const { cohort, protocol } = setup;
  const shown = `Justification: ${draft.justification}\n${headedPosition(cohort, draft)}`;
  return [
    joinSentences(
      introduceClosing(setup, history),
      say(protocol, "drafted", { author: AGENT_LABELS[draft.speaker], draft: shown }),
    ),
    joinSentences(
      say(protocol, `ratify-${protocol.answer}`, { self: AGENT_LABELS[seat] }),
      describeQuorum(setup) || say(protocol, "veto"),
    ),
  ];
}

/** The options are unnamed, and come without their arguments. */
export function rankRequest(setup: DebateSetup, seat: Seat, options: Position[], history: Turn[]): string[] {
  const { cohort, protocol } = setup;
  return [
    joinSentences(introduceClosing(setup, history), say(protocol, "options")),
    ...options.map((option, index) =>
      say(protocol, "option", { number: index + 1, option: describePosition(cohort, option) }),
    ),
    say(protocol, "rank", { self: AGENT_LABELS[seat] }),
  ];
}
