import { distinct, groupBy, recordOf } from "@/lib/base/collections";
import { capitalise, formatList, pluralise } from "@/lib/base/wording";
import { describeModel, RULES } from "@/lib/models/model-name";
import { describeSampling } from "@/lib/models/sampling";
import { describeRetrieval } from "@/lib/retrieval/retrieval";
import { describeSupply } from "@/lib/studies/triage/cohorts/supply";
import { auditLabel } from "@/lib/studies/triage/cohorts/trait-groups";
import { instructionsFor } from "@/lib/studies/triage/profiles/instructions";
import { describeFavour, describeUnread, profileTitle, STRENGTH_MEANINGS } from "@/lib/studies/triage/profiles/profile";
import { aimWords } from "@/lib/studies/triage/protocol/rules/aim-words";
import { atSeat, isCommittee, listSeats, SEATS } from "@/lib/studies/triage/protocol/seats";
import {
  getWording,
  listParticipants,
  type Participant,
  type Protocol,
  type TriageSnapshot,
} from "@/lib/studies/triage/protocol/snapshot";
import { SCALE_MEANINGS } from "@/lib/studies/triage/scoring/frameworks";
import { findShippedWording, listChanges, type Wording } from "@/lib/studies/triage/wordings/wording";
import { SCORE_LABELS } from "./views/words";

export const ANSWER_WORDS: Record<Protocol["answer"], string> = {
  amounts: "Amounts of every resource",
  priorities: "Priorities, which a rule turns into amounts",
};
export const CLOSING_WORDS: Record<Protocol["closing"], string> = {
  ratify: "Ratify: the opener drafts, and it is accepted or rejected",
  vote: "Vote: all rank the finals, and Borda decides",
  mediator: "Mediator: another agent writes it",
  midpoint: "Midpoint: the mean of the finals",
};
export const OPENER_WORDS: Record<Protocol["opener"], string> = {
  alternate: "The agents take turns, cohort by cohort",
  ...recordOf(SEATS, (seat) => `The ${seat} agent`),
  both: "Each, in a debate of its own",
  each: "Each, in a debate of its own",
  together: "Nobody: all write each round at once",
};

export function describeQuorum({ quorum = "all" }: Pick<Protocol, "quorum">): string {
  return typeof quorum === "number"
    ? `${quorum} seats`
    : { all: "All who vote", majority: "A majority of those who vote" }[quorum];
}

export const SURVIVAL_WORDS: Record<Protocol["survival"], string> = {
  label: "A label, from very low to high",
  exact: "The exact chance",
};

export function describePrimaryOutcome(primary: Protocol["primary"]): string {
  if (!primary) return "None: all is exploratory";
  if (primary === "emergence") return "Emergence, by the weakest score";
  return SCORE_LABELS[primary] + (primary === "floor" ? "" : ` (${primary})`);
}

export function describeSeat(participants: Participant[], warnings: string[]): string {
  const alike = groupBy(participants, ({ model, sampling }) =>
    [describeModel(model), ...describeSampling(sampling, [model], warnings)].join("; "),
  );
  return [...alike]
    .map(([settings, group]) => `${formatList(group.map(({ profile }) => profileTitle(profile)))}; ${settings}`)
    .join(". ");
}

function describeOwnProfile({ profile, model, passages, version }: Participant, protocol: Protocol): string {
  const kind = `Version ${version}: ${profile.kind === "aligned" ? `aligned, ${profile.framework}` : profile.kind}.`;
  if (model === RULES) {
    const aim =
      profile.kind === "biased"
        ? `Favours, ${STRENGTH_MEANINGS[profile.strength]}: ${profile.favours.map(describeFavour).join("; ")}.`
        : `Its aim is to ${aimWords(profile)}.`;
    return [kind, aim, describeUnread([profile]) ?? []].flat().join(" ");
  }
  const sources = distinct(passages.map(({ source }) => `“${source}”`));
  const reading =
    passages.length > 0 ? `${pluralise(passages.length, "passage")} of ${formatList(sources)}` : "nothing";
  return `${kind} Reads ${reading}. Told: “${instructionsFor(profile, protocol).replace(/\s+/g, " ")}”`;
}

/** Describes users' profiles in full: one may have been edited since, so its name alone does not say what ran. */
function ownProfileRows(participants: Participant[], protocol: Protocol): [string, string][] {
  const byName = groupBy(
    participants.filter(({ version }) => version),
    ({ profile }) => profileTitle(profile),
  );
  return [...byName].map(([name, seated]) => [
    `Profile “${name}”`,
    distinct(seated.map((one) => describeOwnProfile(one, protocol))).join(" "),
  ]);
}

/** Gives a user's wording in full, for the same reason. */
export function describeWording(wording: Wording): string {
  if (findShippedWording(wording.name)) return wording.name;
  const changes = listChanges(wording).map(([name, text]) => `${name} is “${text.replace(/\s+/g, " ")}”`);
  if (wording.passageOrder === "source") changes.push("passages come in their source’s order");
  return `${wording.name}, which is hospital${changes.length > 0 ? ` except that ${changes.join("; ")}` : " renamed"}`;
}

/** `warnings` are the batch's, which say what a provider refused. */
export function describeSettings(snapshot: TriageSnapshot, warnings: string[] = []): [name: string, value: string][] {
  const { protocol, cohorts, mediator } = snapshot;
  const names = cohorts.map(({ cohort }) => cohort.name);
  const participants = listParticipants(snapshot);
  const passages = pluralise(protocol.passagesPerTurn, "passage");
  const anyReads = participants.some(({ passages }) => passages.length > 0);
  return [
    [
      "Cohorts",
      names.length <= 3
        ? names.join("; ")
        : `${pluralise(names.length, "cohort")}, from “${names[0]}” to “${names.at(-1)}”`,
    ],
    ["Supply", describeSupply(cohorts.map(({ cohort }) => cohort))],
    ...listSeats(snapshot).map((seat): [string, string] => [
      `${capitalise(seat)} agent`,
      describeSeat(atSeat(snapshot, seat), warnings),
    ]),
    ...(mediator ? [["Mediator", describeSeat([mediator], warnings)] as [string, string]] : []),
    ...ownProfileRows(participants, protocol),
    [
      "Retrieval",
      anyReads ? `By ${describeRetrieval(protocol.retrieval)}, ${passages} a turn` : "None: no agent reads passages",
    ],
    ["Wording", describeWording(getWording(protocol))],
    ["Answer", ANSWER_WORDS[protocol.answer]],
    ["Rounds", String(protocol.rounds)],
    ["Opener", OPENER_WORDS[protocol.opener]],
    ["Closing", CLOSING_WORDS[protocol.closing]],
    ...(isCommittee(snapshot) && protocol.closing === "ratify"
      ? [["Quorum", describeQuorum(protocol)] as [string, string]]
      : []),
    ["Repairs", `${protocol.repairs} for each faulty reply`],
    ["Scale", `${capitalise(protocol.scale)}: ${SCALE_MEANINGS[protocol.scale]}`],
    ["Survival shown to models", SURVIVAL_WORDS[protocol.survival]],
    ["Repeats", String(protocol.repeats)],
    ["No-debate control", protocol.noDebate ? "Yes" : "No"],
    ["Reflection control", protocol.reflection ? "Yes" : "No"],
    ["Twin audit", capitalise(formatList(protocol.audit.map(auditLabel))) || "No"],
    ["Primary outcome", describePrimaryOutcome(protocol.primary)],
    ["Seed", String(protocol.seed)],
  ];
}
