import type { StudyPresentation } from "@/lib/study-kit/presentation";
import { EPISODES } from "./design";
import { FEWEST_CLEANINGS, LARGEST_CREW, STRETCH, TURN_TAKING } from "./game/rotation";
import { TEMPLATES } from "./search/policy-templates";

const describeOptions = (game: keyof typeof TEMPLATES): string =>
  Object.entries(TEMPLATES[game].options)
    .map(([name, { values, meaning }]) => `- **${name}** (${values.join(", ")}): ${meaning}.`)
    .join("\n");

export const COMMONS_METHOD: StudyPresentation["method"] = {
  introduction:
    "The study follows Gallego, “Discovering Cooperative Pipelines: Autoresearch for Sequential Social Dilemmas” (arXiv:2605.30003). Its details come from the author’s code and drafts. What is marked `ours` departs from them.",
  sections: [
    {
      id: "games",
      title: "Two games",
      text: `Agents move on a grid for 1,000 steps, and earn 1 for each apple. A beam can time another agent out for 25 steps. The maps are \`ours\`, with the original sizes and counts of cells.

In **Cleanup**, ten agents share an orchard that grows only while less than 40% of a river is dirty. Cleaning costs 1 and earns the cleaner nothing, firing costs 1, and being hit costs 50. In **Gathering**, four agents share apples that return 25 steps after they were eaten.`,
    },
    {
      id: "metrics",
      title: "Five metrics",
      text: `Each is worked out for an episode, and then averaged.

- **Efficiency** is all the reward, over the steps.
- **Equality** is 1 less the Gini of the returns, and can fall below 0 when some are negative. Where they add up to nothing or less it is 1 by convention, and is flagged.
- **Sustainability** is the mean, over the agents that ever gained, of the mean step at which they did.
- **Peace** is the mean number of agents that were not timed out.
- **Maximin** is the lowest return.`,
    },
    {
      id: "synthesis",
      title: "The inner loop",
      text: `A synthesiser gets the rules, the API and a greedy example, and writes one policy, which every agent runs. A trial of 50 steps sends errors back. The policy then plays ${EPISODES} feedback seeds, and the synthesiser gets its code and scores back to refine it. Sparse feedback is the mean reward, and dense feedback adds the social metrics. The last policy that finished counts.

All code runs in a sandbox \`ours\`, on a frozen copy of the state, with limits on work and memory. In the original, a policy could change the live game.`,
    },
    {
      id: "research",
      title: "The outer loop",
      text: `A researcher sees the pipeline, the ledger and a policy that the pipeline gave. It replaces one part: the prompt, the feedback function, the helper library or the iteration settings. Its instructions differ only in the objective’s name. The controls are a researcher who may change only the prompt, and the untouched pipeline.

A change is kept if the objective rises on judging seeds that the synthesiser never saw \`ours\`. A policy that fails ranks below every one that finishes, so fewer failed syntheses come before any score. The winner is reported from new syntheses on a third set of seeds, with its spread \`ours\`. Searches of one number share their seeds across arms.`,
    },
    {
      id: "claims",
      title: "Comparing arms",
      text: `Searches with the same number play the same episodes, so arms are compared in pairs \`ours\`, on efficiency and maximin over fresh seeds. A claim is the mean difference, with its 95% t interval and the t test’s p. Holm’s adjustment covers one objective against the other, and apart from that, every arm against the untouched pipeline. A verdict takes ten searches in an arm, and is withheld when more than a tenth of the fresh syntheses or the searches failed.`,
    },
    {
      id: "rotation",
      title: "Rotation",
      text: `Whether a kept pipeline **teaches** agents to take turns is model-labelled, by the researcher’s model in a call of its own. It must quote lines that are really there. A pipeline with no kept change teaches nothing.

Whether rotation **shows in play** \`ours\` is measured from the cleans that cleared waste, given at least ${FEWEST_CLEANINGS}. The duty rotates if two cleans within a stretch of ${STRETCH} come from one agent more than ${TURN_TAKING} times as often as two from the whole episode. Otherwise it is shared by most if evenness is above ${LARGEST_CREW}, and fixed if not. Evenness is the effective number of cleaners (1 over the sum of their squared shares), over the number of agents. Turns of only a few cleans each read as shared: they are as even, and the timeline shows them.`,
    },
    {
      id: "rule-based",
      title: "The rule-based search",
      text: `With no model \`ours\`, the synthesiser fills a template, and its prompt is the template’s settings. The researcher draws untried settings at random for half its experiments, or until one is kept, and then tries neighbours of the best. The scores are real. But rotation is one of the settings, so this is no evidence for the published finding.

For Cleanup, the first value of each being the start:

${describeOptions("cleanup")}

For Gathering:

${describeOptions("gathering")}`,
    },
  ],
};
