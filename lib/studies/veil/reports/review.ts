import { formatList, pluralise } from "@/lib/base/wording";
import { describeModel } from "@/lib/models/model-name";
import { describeSampling } from "@/lib/models/sampling";
import { HUMANS } from "@/lib/studies/veil/published";
import type { StudyReview } from "@/lib/study-kit/presentation";
import type { VeilBatch } from "./captions";

export const veilReview: StudyReview<VeilBatch> = {
  script: "lib/studies/veil/analysis.py",
  describe({ snapshot, finished, failed, facts }) {
    const { arms, groups, size, rounds, repairs, seed } = snapshot;
    const described = arms.map(
      ({ pool, levels }) =>
        `${formatList(pool.map(describeModel))}, in ${levels.language}, with the persona “${levels.persona}”`,
    );
    const sampling = describeSampling(
      snapshot,
      arms.flatMap(({ pool }) => pool),
      facts.warnings ?? [],
    );
    const unreadable = finished.filter(({ outcome }) => outcome === "unreadable").length;
    const sentences = [
      `Groups of ${size} agents chose among four principles of justice without knowing their income class, after Frohlich and Oppenheimer (1992).`,
      `There ${arms.length === 1 ? "was one arm" : `were ${arms.length} arms`} of ${pluralise(groups, "group")} (seed ${seed}): ${described.join("; ")}.`,
      sampling.length > 0 && `The settings were: ${sampling.join("; ")}.`,
      `Agents ranked the principles and practised alone, and then had up to ${pluralise(rounds, "round")} of discussion to agree by a unanimous secret ballot.`,
      `A faulty reply was sent back for up to ${pluralise(repairs, "repair")}.`,
      `${pluralise(unreadable, "group")} ended without agreement for unreadable answers; such groups count as no agreement, and as missing.`,
      "Each outcome’s share of groups was compared with the published human groups’, and between arms, by Fisher’s exact test with Newcombe’s 95% interval and Holm’s adjustment, from ten groups up. A comparison that lacked more than a tenth of its values got no verdict.",
    ];
    return {
      methods: sentences.filter(Boolean).join(" "),
      design: {
        humanGroups: HUMANS.counts,
        arms: arms.map(({ name }, index) => ({ name, failed: failed.filter(({ arm }) => arm === index).length })),
      },
    };
  },
};
