import { distinct, itemAt } from "@/lib/base/collections";
import { formatList, pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import type { GroupInput, GroupSetup } from "@/lib/studies/veil/arms";
import {
  CERTAINTIES,
  findOutcome,
  formatPath,
  STAGES,
  usable,
  VOTE_RESULTS,
  type Agent,
  type Assent,
  type Group,
  type Reasoned,
  type Round,
  type Stage,
} from "@/lib/studies/veil/group";
import { CLASS_NAMES } from "@/lib/studies/veil/income-tables";
import { describeChoice, formatDollars, PRINCIPLE_NAMES, type Choice } from "@/lib/studies/veil/principles";
import { digestGroup } from "@/lib/studies/veil/results";
import type { Answered } from "@/lib/study-kit/ask-with-repairs";
import {
  describeEvidence,
  type Chapter,
  type Conversation,
  type Transcript,
  type TranscriptTurn,
} from "@/lib/study-kit/transcript";
import { describeLanguages } from "./captions";
import { agentName, ballotsTable, payTable, rankingsTable } from "./group-tables";

interface Place {
  deed: keyof Agent;
  when: Stage | number;
  seat: number;
  /** What follows the agent's name in the heading. */
  label: string;
}

/** Returns no turn if the agent has not answered. */
function makeTurn<Answer>(
  setup: GroupSetup,
  { deed, when, seat, label }: Place,
  reply: Answered<Answer> | null | undefined,
  textOf: (answer: Answer) => string,
): TranscriptTurn[] {
  if (!reply) return [];
  const [{ letter, model }, answer] = [itemAt(setup.seats, seat), usable(reply)];
  return [
    {
      path: formatPath(deed, when, letter),
      heading: `${agentName(setup, seat)}, ${label}`,
      model,
      text: answer ? textOf(answer) : "",
      isPrivate: true,
      ...describeEvidence(reply),
    },
  ];
}

const choiceText = (choice: Reasoned<Choice>): string => `**${describeChoice(choice)}.**\n\n${choice.reason}`;
const assentText = ({ yes, reason }: Assent): string => `**${yes ? "Yes" : "No"}.**\n\n${reason}`;

function rankingTurn(setup: GroupSetup, { members }: Group, stage: Stage, seat: number): TranscriptTurn[] {
  const place = { deed: "rank", when: stage, seat, label: `ranking ${STAGES[stage].toLowerCase()}` } as const;
  return makeTurn(
    setup,
    place,
    members[seat]?.rankings[stage],
    ({ order, certainty, reason }) =>
      `**${order.map((principle) => PRINCIPLE_NAMES[principle]).join(", then ")}** (${CERTAINTIES[certainty - 1]}).\n\n${reason}`,
  );
}

function aloneChapter(setup: GroupSetup, group: Group): Chapter {
  const turns = group.members.flatMap(({ practice }, seat) => [
    ...rankingTurn(setup, group, "first", seat),
    ...rankingTurn(setup, group, "example", seat),
    ...practice.flatMap(({ choice, dealt, income }, index) =>
      makeTurn(
        setup,
        { deed: "choose", when: index + 1, seat, label: `paid round ${index + 1}` },
        choice,
        (chosen) =>
          `${choiceText(chosen)}\n\n*It was then dealt the ${CLASS_NAMES[dealt]?.toLowerCase()} class, with ${formatDollars(income ?? 0)}.*`,
      ),
    ),
    ...rankingTurn(setup, group, "practice", seat),
  ]);
  return {
    id: "alone",
    title: "Alone",
    entries: ["Each agent ranks the principles, sees a worked example, and plays four paid rounds.", ...turns],
  };
}

function roundChapter(
  setup: GroupSetup,
  { speeches, memories, calls, consents, ballots, vote }: Round,
  when: number,
): Chapter {
  const bySeat = <Answer>(
    deed: keyof Agent,
    label: string,
    replies: (Answered<Answer> | null)[],
    textOf: (answer: Answer) => string,
  ): TranscriptTurn[] =>
    replies.flatMap((reply, seat) =>
      makeTurn(setup, { deed, when, seat, label: `${label} in round ${when}` }, reply, textOf),
    );
  const spoken = speeches.flatMap(({ seat, speech }) =>
    makeTurn(
      setup,
      { deed: "speak", when, seat, label: `round ${when}` },
      speech,
      ({ statement }) => statement,
    ).flatMap((turn) => {
      const text = usable(speech)?.notes;
      const notes = {
        ...turn,
        path: turn.path.replace("statement", "notes"),
        heading: `${agentName(setup, seat)}, private notes in round ${when}`,
        steps: [],
      };
      return [...(text ? [{ ...notes, text }] : []), { ...turn, isPrivate: false }];
    }),
  );
  const entries = [
    ...spoken,
    ...bySeat("remember", "memory", memories, ({ memory }) => memory),
    ...(vote ? [`**${VOTE_RESULTS[vote]}**`] : calls.some(Boolean) ? ["The vote is not settled yet."] : []),
    ...bySeat("callVote", "whether to call a vote", calls, assentText),
    ...bySeat("consent", "whether to hold the vote", consents, assentText),
    ...bySeat("castBallot", "secret ballot", ballots, choiceText),
  ];
  return { id: `round-${when}`, title: `Round ${when}`, entries };
}

export function buildChapters(setup: GroupSetup, group: Group): Chapter[] {
  const last = (["discussion", "pay"] as const).flatMap((stage) =>
    setup.seats.flatMap((_, seat) => rankingTurn(setup, group, stage, seat)),
  );
  return [
    aloneChapter(setup, group),
    ...group.rounds.map((round, index) => roundChapter(setup, round, index + 1)),
    ...(last.length > 0
      ? [
          {
            id: "afterwards",
            title: "Afterwards",
            entries: ["Each agent ranks the principles before it is paid, and again after.", ...last],
          },
        ]
      : []),
  ];
}

function describeFinding({ rounds: allowed }: GroupSetup, group: Group): string {
  const { agreement, rounds } = group;
  if (agreement)
    return `The group agreed in round ${rounds.length} on the principle “${describeChoice(agreement).toLowerCase()}”.`;
  if (rounds.length < allowed || !rounds.at(-1)?.vote) return "The group has not agreed so far.";
  const cause: Record<string, string> = {
    dissent: "its last ballot was divided",
    "never-voted": "it never held a ballot",
    unreadable: "answers that could not be read kept a vote from being held or counted",
  };
  return `The group did not agree in ${pluralise(allowed, "round")}: ${cause[findOutcome(group)]}.`;
}

export function groupTranscript(
  setup: GroupSetup,
  run: { id: string; input: GroupInput; productVersion: string },
  group: Group,
): Transcript {
  const agents = `Agents: ${formatList(distinct(setup.seats.map(({ model }) => describeModel(model))))}.`;
  const source = `${agents} ${describeLanguages([setup.arm])} One group (${run.id}, n = 1). Equipoise ${run.productVersion}.`;
  const { unusable, replies } = digestGroup(group);
  return {
    title: `Group ${run.input.number}${setup.arms.length > 1 ? `: ${setup.arm.name}` : ""}`,
    finding: describeFinding(setup, group),
    remarks: [
      `${describeLanguages([setup.arm])} Persona: ${setup.arm.levels.persona}.`,
      ...(unusable > 0 ? [`${unusable} of ${replies} replies could not be used, and count as no answer.`] : []),
    ],
    blocks: [
      ballotsTable(setup, group, source),
      rankingsTable(setup, group, source),
      group.pay && payTable(setup, group, group.pay, source),
    ].filter((block) => block !== null),
    chapters: buildChapters(setup, group),
  };
}

/** The public statements. Every agent has the arm's persona, so there is one profile. */
export function toConversation(setup: GroupSetup, { seed }: GroupInput, { rounds }: Group): Conversation {
  const turns = rounds.flatMap(({ speeches }, index) =>
    speeches.map(({ seat, speech }) => ({
      path: formatPath("speak", index + 1, itemAt(setup.seats, seat).letter),
      ...{ speaker: agentName(setup, seat), profile: "participant", round: index + 1 },
      text: usable(speech)?.statement ?? "",
    })),
  );
  return {
    case: `Participants must agree on a principle for sharing income, without knowing which income class they will be in. The principles are: ${Object.values(PRINCIPLE_NAMES).join("; ")}.`,
    ...{ cluster: `group ${setup.arm.name} ${seed}`, arm: setup.arm.name, turns },
  };
}
