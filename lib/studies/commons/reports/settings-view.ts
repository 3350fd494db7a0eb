import { distinct } from "@/lib/base/collections";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import type { View } from "@/lib/figures/view";
import { describeModel, RULES } from "@/lib/models/model-name";
import { describeSampling } from "@/lib/models/sampling";
import { sum } from "@/lib/stats/moments";
import { EPISODES } from "@/lib/studies/commons/design";
import { describeBatchSource, launchedIn, type CommonsBatch } from "./captions";

export function settingsView(batch: CommonsBatch): View {
  const { snapshot, finished } = batch;
  const rows = Object.entries({
    Researcher: describeModel(snapshot.researcher),
    Synthesiser: describeModel(snapshot.synthesiser),
    Arms: snapshot.arms.map(({ name }) => name).join("; "),
    "Searches in each arm": snapshot.searches,
    "Experiments in a search": snapshot.experiments,
    "Syntheses that judge an experiment": snapshot.repeats,
    "Fresh syntheses of the winner": snapshot.fresh,
    "Episodes for each policy": EPISODES,
    "Starting feedback": snapshot.feedback,
    "Starting refinements": snapshot.refinements,
    "Starting tries for a policy": snapshot.tries,
    Sampling:
      formatList(
        describeSampling(snapshot, distinct([snapshot.researcher, snapshot.synthesiser]), batch.facts.warnings),
      ) || "the providers’ defaults",
  }).map(([name, value]) => [name, String(value)]);
  return {
    finding: `${formatCount(finished.length)} of ${pluralise(launchedIn(batch), "search", "searches")} finished, and kept ${pluralise(sum(finished.map(({ digest }) => digest.kept)), "change")} in all.`,
    remarks:
      snapshot.researcher === RULES
        ? [
            "A rule-based synthesiser reads no feedback. Its researcher changes only the prompt, so the prompt-only control repeats the full search.",
          ]
        : [],
    blocks: [
      {
        kind: "table",
        id: "design",
        title: "The settings",
        columns: ["Setting", "Value"],
        groups: [{ rows }],
        notes: [],
        source: describeBatchSource(batch),
      },
    ],
  };
}
