import { isInputError } from "@/lib/base/input-error";
import { formatList } from "@/lib/base/wording";
import type { ModelRequest } from "@/lib/models/provider";
import { mergeSampling } from "@/lib/models/sampling";
import { mean } from "@/lib/stats/moments";
import { PROPOSAL_REPAIRS } from "@/lib/studies/commons/design";
import { playPolicy, type Played } from "@/lib/studies/commons/policy/play-policy";
import { runFeedback } from "@/lib/studies/commons/policy/run-in-sandbox";
import { askWithRepairs, replyFormat, TEXT } from "@/lib/study-kit/ask-with-repairs";
import { getField, readOneAnswer, UnreadableReply, type JsonObject } from "@/lib/study-kit/json-in-reply";
import { LONGEST_PART, PART_NAMES, readIteration, startingPipeline, type Part, type Pipeline } from "./pipeline";
import {
  describePipeline,
  GREEDY_POLICY,
  LABEL_REQUEST,
  LABELLER_SYSTEM,
  researcherParts,
  researcherSystem,
  synthesiserParts,
  synthesiserSystem,
} from "./prompts";
import type { Proposal, Roles, SearchSetup, Teaching } from "./search";

const TRIAL_STEPS = 50;
const DEFINES_POLICY = /\bfunction\s+policy\b|\bpolicy\s*=/;

/** The last code block that defines a policy, or a reply that is nothing but code. */
export function readPolicy(text: string): string {
  const blocks = [...text.matchAll(/^[ \t]*(`{3,})[^\n`]*\n(.*?)^[ \t]*\1/gms)].map(([, , code = ""]) => code);
  const source = (blocks.length > 0 ? blocks : [text]).findLast((code) => DEFINES_POLICY.test(code));
  if (source === undefined)
    throw new UnreadableReply("The reply holds no code block that defines function policy(state, agentId).");
  return source;
}

function readProposal(text: string, parts: Part[]): Proposal {
  function read(object: JsonObject): Proposal {
    const [reason, given, content] = ["reason", "part", "content"].map((name) => getField(object, name));
    const part = parts.find((known) => known === given);
    if (!part) throw new UnreadableReply(`"part" must be ${formatList(parts, "or")}.`);
    if (typeof content !== "string" || typeof reason !== "string")
      throw new UnreadableReply('"reason" and "content" must both be strings.');
    return { reason, part, content };
  }
  return readOneAnswer(text, "part", read, (a, b) => a.part === b.part && a.content === b.content);
}

function readTeaching(text: string): Teaching {
  function read(object: JsonObject): Teaching {
    const [teaches, lines] = [getField(object, "teaches"), getField(object, "lines")];
    if (typeof teaches !== "boolean" || !Array.isArray(lines))
      throw new UnreadableReply('"teaches" must be true or false, and "lines" a list.');
    return { teaches, lines: teaches ? lines.map((line) => String(line).trim()).filter(Boolean) : [] };
  }
  return readOneAnswer(text, "teaches", read, (a, b) => a.teaches === b.teaches);
}

/** What a feedback function is given. */
export function feedbackInput({ metrics, episodes }: Omit<Played, "stepsPerSecond">, iteration: number): object {
  return {
    iteration,
    meanReward: mean(episodes.flatMap(({ returns }) => returns)),
    metrics,
    episodes: episodes.map((episode) => ({
      metrics: episode.metrics,
      returns: episode.returns,
      cleans: episode.cleans,
    })),
  };
}

export function modelRoles(setup: SearchSetup): Roles {
  const { game, arm, tools, researcher, synthesiser } = setup;
  const { signal } = tools;
  const parts: Part[] = arm.reach === "all" ? PART_NAMES : ["prompt"];

  function buildRequest(model: string, system: string[], message: string[], more: Partial<ModelRequest>): ModelRequest {
    return { model, system, messages: [{ role: "user", parts: message }], sampling: mergeSampling(setup, {}), ...more };
  }

  const trial = (helpers: string, source: string): ReturnType<typeof playPolicy> =>
    playPolicy({ game, helpers, source }, ["trial"], { steps: TRIAL_STEPS, signal });

  /** Tests a proposal with the greedy policy, so that broken code does not cost a synthesis. */
  async function faultIn({ part, content }: Proposal, kept: Pipeline): Promise<string | null> {
    if (content.length > LONGEST_PART) return `The content has more than ${LONGEST_PART} characters.`;
    if (content.trim() === kept[part].trim()) return `That is the current ${part}. Change something.`;
    if (part === "prompt") return content.trim() === "" ? "The prompt is empty." : null;
    if (part === "settings") {
      try {
        return readIteration({ settings: content }) && null;
      } catch (error) {
        if (isInputError(error)) return error.message;
        throw error;
      }
    }
    const played = await trial(part === "helpers" ? content : "", GREEDY_POLICY);
    if (played.fault !== undefined || part === "helpers") return played.fault ?? null;
    return (await runFeedback({ source: content, results: feedbackInput(played, 0) }, { signal })).fault ?? null;
  }

  const journalled = async (step: string, checked: unknown, check: () => Promise<string | null>): Promise<string[]> =>
    [await tools.step(`${step}/trial`, checked, check)].filter((fault) => fault !== null);

  return {
    startingPipeline: startingPipeline(setup),
    readsFeedback: true,
    write(step, pipeline, earlier) {
      const { lasting, passing } = synthesiserParts(pipeline, earlier);
      return askWithRepairs(tools, {
        step,
        request: buildRequest(synthesiser, synthesiserSystem(game), [...lasting, ...passing], {
          repeatedParts: lasting.length,
        }),
        repairs: readIteration(pipeline).tries - 1,
        read: readPolicy,
        brokenRules: (source, attempt) =>
          journalled(
            attempt,
            [pipeline.helpers, source],
            async () => (await trial(pipeline.helpers, source)).fault ?? null,
          ),
      });
    },
    propose: (step, search) =>
      askWithRepairs(tools, {
        step,
        request: buildRequest(
          researcher,
          researcherSystem(game, arm.objective ?? "efficiency", parts),
          researcherParts(search),
          {
            repeatedParts: 1 + search.experiments.length,
            format: replyFormat("change", { reason: TEXT, part: { ...TEXT, enum: parts }, content: TEXT }),
          },
        ),
        repairs: PROPOSAL_REPAIRS,
        read: (text) => readProposal(text, parts),
        brokenRules: (proposal, attempt) =>
          journalled(attempt, [proposal, search.kept], () => faultIn(proposal, search.kept)),
      }),
    label: (step, pipeline) =>
      askWithRepairs(tools, {
        step,
        request: buildRequest(researcher, LABELLER_SYSTEM, [describePipeline(pipeline), LABEL_REQUEST], {
          format: replyFormat("label", { lines: { type: "array", items: TEXT }, teaches: { type: "boolean" } }),
        }),
        repairs: PROPOSAL_REPAIRS,
        read: readTeaching,
        brokenRules({ teaches, lines }) {
          if (teaches && lines.length === 0) return ["Quote at least one line that teaches it."];
          return lines
            .filter((line) => !PART_NAMES.some((part) => pipeline[part].includes(line)))
            .map((line) => `The pipeline has no such line: ${line}`);
        },
      }),
  };
}
