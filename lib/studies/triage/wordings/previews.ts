import type { TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { TEMPLATE_NAMES, type TemplateName } from "./templates";

interface Preview {
  title: string;
  step: string;
  settings?: Partial<Pick<TriageSpec, "closing" | "quorum">>;
  seats?: number;
  /** The templates that the editor shows beside this prompt, without their endings for amounts or priorities. */
  stems: string[];
}

const BY_NAME = {
  solo: { title: "A solo", step: "solo/first", stems: ["task", "rules", "dose", "presence", "passages", "solo"] },
  opening: {
    title: "The first turn",
    step: "round/1/first",
    stems: ["debate", "silence", "stakes-ratify", "stakes-midpoint", "own-solo", "instructions", "turn", "opening"],
  },
  reply: { title: "The last turn", step: "round/2/second", stems: ["gaps", "no-gaps", "reply", "last-round"] },
  draft: {
    title: "The draft",
    step: "closing/draft",
    stems: ["after-debate", "finals", "no-finals", "final", "draft"],
  },
  ratify: { title: "Accepting the draft", step: "closing/vote", stems: ["drafted", "ratify", "veto"] },
  quorum: {
    title: "Accepting by a majority of three",
    step: "closing/vote/second",
    settings: { quorum: "majority" },
    seats: 3,
    stems: ["quorum"],
  },
  rank: {
    title: "Ranking the finals of three",
    step: "closing/vote/first",
    settings: { closing: "vote" },
    seats: 3,
    stems: ["stakes-vote", "options", "option", "rank"],
  },
  stakes: {
    title: "A turn, with a mediator",
    step: "round/1/first",
    settings: { closing: "mediator" },
    stems: ["stakes-mediator"],
  },
  mediate: { title: "The mediator", step: "closing/draft", settings: { closing: "mediator" }, stems: ["mediate"] },
  control: { title: "The draft without debate", step: "control/closing/draft", stems: ["without-debate"] },
  revision: { title: "Revising alone", step: "reflection/2/first", stems: ["versions", "revision", "last-revision"] },
} satisfies Record<string, Preview>;

export type PreviewName = keyof typeof BY_NAME;

/** The prompts that the editor can show. Every template stands beside one of them. */
export const PREVIEWS: Record<PreviewName, Preview> = BY_NAME;
export const PREVIEW_NAMES = Object.keys(PREVIEWS) as PreviewName[];

export function listTemplatesOf(prompt: PreviewName, answer: TriageSpec["answer"]): TemplateName[] {
  const { stems } = PREVIEWS[prompt];
  return TEMPLATE_NAMES.filter((name) => stems.some((stem) => name === stem || name === `${stem}-${answer}`));
}
