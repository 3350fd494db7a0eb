import { itemAt } from "@/lib/base/collections";
import { capitalise, pluralise } from "@/lib/base/wording";
import { describeEvidence, type Chapter, type Transcript, type TurnLabel } from "@/lib/study-kit/transcript";
import { withQuery } from "@/lib/transcripts/links";
import { textAsMarkdown } from "@/lib/transcripts/markdown/convert-markdown";
import type { Coding } from "./judge";
import { getTranscript, type CodingInput, type CodingSnapshot } from "./snapshot";
import { describeJudge, toPhrase, turnHref } from "./views/words";

/** The judge's labels are this study's turns, so that search finds a code by its name. */
export function buildChapters(snapshot: CodingSnapshot, input: CodingInput, coding: Coding): Chapter[] {
  const { turns } = getTranscript(snapshot, input);
  const entries = coding.turns.map(({ turn, labels, ...evidence }) => {
    const { path, profile, speaker, round } = itemAt(turns, turn);
    const found = snapshot.codebook.codes.flatMap(({ name }, code) =>
      labels[code]?.present
        ? `- **${textAsMarkdown(name)}**: “${textAsMarkdown(labels[code].quotation.replace(/\s+/g, " "))}”`
        : [],
    );
    const { steps, fault } = describeEvidence(evidence);
    const missing = labels.filter((label) => label === null).length;
    return {
      ...{ path: `code/${path}`, model: snapshot.model ?? "", steps },
      heading: `Model-labelled: ${capitalise(profile)} (${speaker}), round ${round}`,
      text: found.join("\n") || (missing === 0 ? "No code is present." : ""),
      fault: fault && { ...fault, title: `${pluralise(missing, "label is", "labels are")} missing` },
    };
  });
  return entries.length > 0 ? [{ id: "labels", title: "Labels", entries }] : [];
}

export function buildTranscript(snapshot: CodingSnapshot, input: CodingInput, coding: Coding): Transcript {
  const { run, turns } = getTranscript(snapshot, input);
  const found = coding.turns.filter(({ labels }) => labels.some((label) => label?.present)).length;
  return {
    title: `Labels of ${run}`,
    finding: snapshot.model
      ? `The model found a code in ${found} of the ${pluralise(coding.turns.length, "turn")} that it read.`
      : "Only people code this transcript.",
    remarks: [describeJudge(snapshot)],
    example: { text: "Read the transcript", href: turnHref(snapshot, { run, path: itemAt(turns, 0).path }) },
    blocks: [],
    chapters: buildChapters(snapshot, input, coding),
  };
}

export function listTurnLabels(
  snapshot: CodingSnapshot,
  input: CodingInput,
  coding: Coding,
  batchId: string,
): (TurnLabel & { profile: string })[] {
  const { turns } = getTranscript(snapshot, input);
  return coding.turns.flatMap(({ turn, labels }) =>
    snapshot.codebook.codes.flatMap(({ name }, code) => {
      const [{ path, profile }, label] = [itemAt(turns, turn), labels[code]];
      if (!label?.present) return [];
      const href = withQuery(`/batches/${batchId}/quotations`, { code: name });
      return {
        path,
        profile,
        name,
        href,
        batchId,
        quotation: label.quotation,
        phrase: toPhrase(label.quotation),
        model: snapshot.model ?? "",
      };
    }),
  );
}
