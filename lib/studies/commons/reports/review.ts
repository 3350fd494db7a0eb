import { formatList, pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { describeSampling } from "@/lib/models/sampling";
import { sum } from "@/lib/stats/moments";
import { EPISODES } from "@/lib/studies/commons/design";
import type { StudyReview } from "@/lib/study-kit/presentation";
import type { CommonsBatch } from "./captions";

export const commonsReview: StudyReview<CommonsBatch> = {
  script: "lib/studies/commons/analysis.py",
  hasRunCharts: true,
  describe({ snapshot, finished, failed, facts }) {
    const { arms, game, researcher, synthesiser, searches, experiments, fresh, feedback, refinements, seed } = snapshot;
    const sampling = describeSampling(snapshot, [researcher, synthesiser], facts.warnings ?? []);
    const unscored = sum(finished.map(({ digest }) => digest.failures));
    const sentences = [
      `A synthesiser (${describeModel(synthesiser)}) wrote the policy that all agents ran in the commons game “${game}”, with ${feedback} feedback and, at the start, ${pluralise(refinements, "refinement")}.`,
      `A researcher (${describeModel(researcher)}) tried up to ${pluralise(experiments, "change")} to that pipeline, and kept those that raised its objective.`,
      sampling.length > 0 && `The settings were: ${sampling.join("; ")}.`,
      `Each arm (${formatList(arms.map(({ name }) => name.toLowerCase()))}) had ${pluralise(searches, "independent search", "independent searches")} (seed ${seed}).`,
      `A search’s score is the mean of ${pluralise(fresh, "new synthesis", "new syntheses")} from its last kept pipeline, each on ${EPISODES} episodes with unseen seeds; ${unscored || "none"} of these gave no score.`,
      "Arms were compared on efficiency and maximin by two-sided t tests on searches paired by their seeds, with 95% intervals and Holm’s adjustment, from ten searches up. A comparison that lacked more than a tenth of its values got no verdict.",
    ];
    return {
      methods: sentences.filter(Boolean).join(" "),
      design: {
        arms: arms.map((one, index) => ({ ...one, failed: failed.filter(({ arm }) => arm === index).length })),
      },
    };
  },
};
