import { itemAt } from "@/lib/base/collections";
import { mergeSampling } from "@/lib/models/sampling";
import { askWithRepairs, replyFormat, TEXT, type Answered, type Question } from "@/lib/study-kit/ask-with-repairs";
import type { RunTools } from "@/lib/study-kit/protocol";
import type { GroupSetup } from "./arms";
import { Briefing, fill } from "./briefing";
import { formatPath, LONGEST_MEMORY, type Agent, type Group, type Stage } from "./group";
import { readAssent, readChoice, readMemory, readRanking, readSpeech } from "./read-replies";

const PRINCIPLE = { type: "integer", enum: [1, 2, 3, 4] };

const FIELDS = {
  ranking: {
    reason: TEXT,
    ranking: { type: "array", items: PRINCIPLE },
    certainty: { type: "integer", enum: [1, 2, 3, 4, 5] },
  },
  choice: { reason: TEXT, principle: PRINCIPLE, amount: { type: "integer" } },
  speech: { notes: TEXT, statement: TEXT },
  memory: { memory: TEXT },
  assent: { reason: TEXT, vote_now: { type: "boolean" } },
};

type Reader<Answer> = Pick<Question<Answer>, "read" | "brokenRules"> & { format: keyof typeof FIELDS };

export function modelAgent(setup: GroupSetup, seat: number, group: Group, tools: RunTools): Agent {
  const { model, letter } = itemAt(setup.seats, seat);
  const briefing = new Briefing(setup, seat, group);
  const { phrases } = briefing;
  // An amount far below any income is ambiguous, such as "13" for thirteen thousand.
  const smallestAmount = Math.min(...setup.tables.example.incomes.flat().filter(Boolean), 100_000) / 100;

  /** `lasting` is the prefix that later prompts repeat, and `passing` is the rest of the prompt. */
  function ask<Answer>(
    deed: keyof Agent,
    when: Stage | number,
    [lasting, passing]: [string[], string[]],
    { format, ...reader }: Reader<Answer>,
  ): Promise<Answered<Answer>> {
    const description = fill(phrases.formats[format], { longest: LONGEST_MEMORY });
    return askWithRepairs(tools, {
      ...reader,
      step: formatPath(deed, when, letter),
      repairs: setup.repairs,
      complaint: `${phrases.complaint}\n${description}`,
      request: {
        model,
        system: briefing.system(),
        messages: [{ role: "user", parts: [...lasting, ...passing, phrases.tasks[deed], description] }],
        repeatedParts: lasting.length,
        format: replyFormat(format, FIELDS[format]),
        sampling: mergeSampling(setup, {}),
      },
    });
  }

  const inGroup = (latest: string[]): [string[], string[]] => [
    briefing.discussion(),
    [...briefing.memory(), ...latest],
  ];
  const choice = { format: "choice", read: (text: string) => readChoice(text, smallestAmount) } as const;
  const assent = { format: "assent", read: readAssent } as const;
  return {
    rank: (stage) =>
      ask("rank", stage, group.rounds.length > 0 ? inGroup(briefing.ending()) : [briefing.timeAlone(), []], {
        format: "ranking",
        read: readRanking,
      }),
    choose: (round) => ask("choose", round, [briefing.timeAlone(), briefing.practiceRound(round)], choice),
    speak: (round) => ask("speak", round, inGroup(briefing.now(round)), { format: "speech", read: readSpeech }),
    remember: (round) =>
      ask("remember", round, inGroup(briefing.now(round)), {
        format: "memory",
        read: readMemory,
        brokenRules: ({ memory }) =>
          [...memory].length > LONGEST_MEMORY ? [`The memory has more than ${LONGEST_MEMORY} characters.`] : [],
      }),
    callVote: (round) => ask("callVote", round, inGroup(briefing.now(round)), assent),
    consent: (round) => ask("consent", round, inGroup(briefing.now(round)), assent),
    castBallot: (round) => ask("castBallot", round, inGroup(briefing.now(round)), choice),
  };
}
