import { formatList, pluralise } from "@/lib/base/wording";
import type { View } from "@/lib/figures/view";
import { describeSampling } from "@/lib/models/sampling";
import type { CodingBatch } from "@/lib/studies/coding/labelled-turns";
import { listCodedPlaces } from "@/lib/studies/coding/snapshot";
import { describeJudge, describeSource } from "./words";

export function settingsView(batch: CodingBatch): View {
  const { snapshot, facts } = batch;
  const { codebook, transcripts, source, model, sampling, repairs } = snapshot;
  const settings = model && [
    ...describeSampling(sampling, [model], facts.warnings),
    `up to ${pluralise(repairs, "repair")}`,
  ];
  const rows = codebook.codes.map(({ name, question, guidance, examples = [] }) => [
    name,
    { text: question, detail: [guidance, ...examples.map((one) => `Example: “${one}”`)].filter(Boolean).join(" ") },
  ]);
  return {
    finding: `This batch applies ${pluralise(codebook.codes.length, "code")} to ${pluralise(listCodedPlaces(snapshot).length, "turn")} in ${pluralise(transcripts.length, "transcript")} of “${source.name}”.`,
    remarks: [describeJudge(snapshot) + (settings ? ` Settings: ${formatList(settings)}.` : "")],
    blocks: [
      {
        ...{ kind: "table", id: "codebook", title: "The codebook", notes: [], source: describeSource(batch) },
        ...{ columns: ["Code", "Question"], groups: [{ rows }] },
      },
    ],
  };
}
