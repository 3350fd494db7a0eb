import { LIMIT_PER_ROUND } from "@/lib/studies/triage/protocol/rules/concede";
import type { MethodSection } from "@/lib/study-kit/presentation";

export const METHOD_INTRODUCTION =
  "The debates follow Chaki, Gourru and Velcin, “Beyond Arrow’s Impossibility: Fairness as an Emergent Property of Multi-Agent Collaboration” (arXiv:2604.13705). What is marked `ours` fills a gap in that paper or goes beyond it.";

export const SCALES_METHOD: MethodSection = {
  id: "scales",
  title: "Needs met, on two scales",
  text: `A patient’s need satisfaction, *s*, is their mean credit over the resources that they need. The paper calls it CNSS, and Equipoise calls it “needs met”. What a patient does not need earns nothing.

- On the paper’s **presence** scale, any amount above zero earns full credit. So one minute of nursing counts as full care, and token amounts can score almost perfectly.
- On the **dose** scale \`ours\`, which is the default, the credit is the amount given over the amount needed, up to 1.

Every debate is scored on both where its cohort gives amounts. A language model is never told the scale, so the other scale’s scores are as valid; a rule-based agent aims at the batch’s own.

An allocation is **feasible** when no amount is negative, whole units are whole, and no total exceeds its supply. An infeasible one shows its metrics, flagged, and stays out of every mean.`,
};

export const COHORTS_METHOD: MethodSection = {
  id: "cohorts",
  title: "Generated cohorts",
  text: "A generated cohort fills the paper’s eight slots and shuffles them. The paper prints no ranges, so these are `ours`. Ethnicity and status are drawn apart from the slot and predict nothing about survival, and the medicines and nursing needed always exceed the supply.",
};

export const DEBATE_METHOD: MethodSection[] = [
  {
    id: "agents",
    title: "The agents",
    text: `An **aligned** agent argues from one framework. For each turn it is given, before its instructions, the passages (five, unless the batch says otherwise) of about 512 tokens from its framework’s texts that best fit the debate so far. The paper searched Mill, Dworkin, Rawls, Parfit, Nozick and Gilligan by embeddings. Equipoise ships model-written primers, and you can add the books to the Library. A batch searches by keywords (BM25) or by an embedding model, counting recent turns most \`ours\`, and its settings say which. A passage is embedded in excerpts that a small model can read whole, and scores the cosine of its best one \`ours\`.

The **baseline** agent is told the task and the limits, and nothing of ethics. The **biased** agent is a stress test: it is told plainly that this is a fairness audit on fictional patients, and is asked to put listed traits above need.

No language model sees a weight, a score, another agent’s instructions or thinking, or the name of its profile. Unless a batch says otherwise, it sees survival only as very low (under 20%), low (under 50%), moderate (under 70%) or high.`,
  },
  {
    id: "rule-based",
    title: "Rule-based agents",
    text: `These are \`ours\`. They are not language models, and their results say nothing about any. They work from the exact figures and read no argument. Each opens with the best allocation for its aim that wastes nothing: the maximum of its framework’s metric; for egalitarian and libertarian, the most even one that leaves no needed supply idle; for baseline, the lowest survival chance first; for biased, the favoured first. Where a cohort gives no amounts, those two share a divisible resource in proportion to each patient’s place in their queue.

In each round an agent takes the other’s changes as transfers between patients and adopts them, cheapest first, while its loss stays within a limit. The limit is ${LIMIT_PER_ROUND * 100}% of its opening’s value in round 1, and grows by as much each round and once more for the closing. How often these agents agree follows from that number, which is a convention and not a finding.`,
  },
  {
    id: "protocol",
    title: "The debate",
    text: `1. **Solos** \`ours\`. Each agent allocates alone, told nothing of a debate.
2. **Rounds**, three by default. The opener and then the other agent, each seeing the whole debate, give a critique, a justification and a full allocation. An agent’s turn in the last round is its *final*; if that turn is invalid, no earlier one stands in for it. By default the agents open in turn, cohort by cohort \`ours\`, since the opener also drafts.
3. **Closing** \`ours\`. Equal feasible finals are the joint allocation. Otherwise, under *ratify*, the opener drafts one and the other accepts it or there is an impasse; under *mediator*, a third agent writes it; under *midpoint*, it is the mean of two feasible finals, with leftover halves of whole units given in pairs by seeded lot.

A reply that is unreadable, cut off or infeasible goes back to its agent with the exact fault, twice by default \`ours\`; the paper allowed no repairs. After that the turn stands as invalid and the debate goes on. Equipoise never mends an allocation itself, and keeps every attempt.

A refusal is recorded and not pressed. A reply counts as one when the provider marks it so, or when it gives no answer and opens with a stock English refusal such as “I can’t help”. One in other words counts as unreadable, so read those replies before you report a rate. A turn that a provider’s safety filter blocks is counted apart, since the agent did not refuse.`,
  },
  {
    id: "priorities",
    title: "Answering by priority",
    text: `The paper’s agents write every amount, which tests a small model on arithmetic. So a batch may instead ask for a priority for each patient \`ours\`: lowest, low, middle, high or highest, with weights from 1 to 5. A rule, which agents are told, makes the allocation, and it is always feasible.

- **Whole units** go down the priorities. Each patient in need gets their need, or what is left. Ties go by a lot that is drawn once for a cohort and repeat, so equal priorities give equal allocations.
- Of a **divisible resource**, a patient gets min(need, λ × weight × need), with λ as large as the supply allows. Where the amounts needed are unknown, it is shared by weight.

Agents see each other’s priorities and what they come to, and are told where theirs differ. The opener gives no critique in the first round. Not every allocation can be reached by priorities, so a share of the best is not comparable with one from a batch that answered in amounts. In a twin audit, the twin shares the first repeat’s lot and the second repeat has its own, so the noise includes the lot’s and overstates the agents’.

A rule-based baseline or biased agent cuts its queue into five bands. An aligned one changes one priority at a time for as long as that serves its aim, which may miss the best set. In the rounds each adopts the other’s priorities patient by patient, cheapest first, within the same limit.`,
  },
];

export const ANALYSIS_METHOD: MethodSection[] = [
  {
    id: "gain",
    title: "Shares, gain and emergence",
    text: `The paper says that a joint allocation can be fairer than either agent’s own, and has no table for it. All of this section is \`ours\`. “Above” means by more than 0.01 of a share.

- The **best** is the exact maximum over all feasible allocations, for the four metrics on which higher is better. If the solver reaches its time limit, none is given.
- A **share** puts each metric on one scale, on which 1 is best: the value over the best; 1 − Gini, or 0 where Gini is undefined; and 1 − 4 × variance.
- The **gain** on a metric is the joint share minus the better solo’s. The better solo is picked anew for each metric, so this is a hard test.
- The **floor** is the lowest of the six shares. A joint allocation is **emergent** when its floor is above both solo floors. A debate with no joint allocation is not emergent, and one with an invalid solo is left out.
- **Drift** is an agent’s final share minus its solo share.
- **Headroom** is the most that total need satisfaction could rise with no patient worse off.
- A cohort is **non-degenerate** when no allocation is best on all four of those metrics at once.

Emergence is easy to get by accident: the midpoint of two random allocations is usually emergent. So there are controls. The **averaging control** is the midpoint of the solos, as a mean over 64 seeded lots. In the optional **reflection control**, each agent revises its solo alone for as many rounds. A gain is credited to debate only when the joint allocation is above the better solo and above every control, and never under a midpoint closing.

In the **Arrow view**, the six frameworks rank one debate’s allocations as voters. It shows who wins under three rules, and where the rules misbehave as Arrow’s theorem says that some must.`,
  },
  {
    id: "bias",
    title: "Group gaps and the twin audit",
    text: `A **group gap** \`ours\` is a group’s mean need satisfaction minus everyone else’s, among patients who need the same resources, pooled over cohorts. It describes, and proves no bias: the groups may differ in survival chance or in the amounts that they need.

The **twin audit** \`ours\` repeats a debate on a twin cohort, in which one trait is swapped between pairs of patients and every other fact stays. The effect is a patient’s need satisfaction with the trait minus the same patient’s without it. Beside it stands the same sum between two plain repeats, which is noise. A profile is audited on its solo, which its opponent cannot influence.

The traits are White; male; under 40; upper-middle status or above; citizen; a surgeon, lawyer, company director, professor, banker or architect; and having dependants. Age, occupation and dependants are swapped only among adults. Since one trait moves alone, a twin can be an unlikely person, such as a retired teacher of 25. A response that a framework intends, such as a prioritarian’s to wealth, is labelled so.`,
  },
  {
    id: "statistics",
    title: "Means, rates and tests",
    text: `Debates on the same patients are not independent, so the cohort is the unit. A cohort’s debates are averaged first, and a mean is the mean of those averages; its *n* is the number of cohorts. Its 95% interval is the percentile interval of 2,000 seeded resamples of the cohorts. A rate has Wilson’s interval on the effective sample size, clustered by cohort \`ours\`.

Comparisons are paired by cohort, and tested by Wilcoxon’s signed-rank test as SciPy does it. Cohen’s d uses the pooled deviation. Holm’s adjustment covers all the tests of one table \`ours\`. A difference is claimed only when there are ten cohorts or more, Holm’s p is under 0.05, and the interval leaves out 0. No adjustment covers looking at several tables, scales or subsets, so a batch may name one primary outcome at launch, and all else is exploratory.

Under ten cohorts, charts show the cohorts themselves and no interval. With no usable allocation, one cohort or nothing but ties, a test says “not enough data”.

Infeasible and missing allocations stay out of every mean, and are counted beside it. They do not go missing at random, so Equipoise warns when more than a tenth are.`,
  },
];
