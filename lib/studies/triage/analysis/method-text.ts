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

Every debate is scored on both where its cohort gives amounts. Under the hospital wording a language model is not told the scale, so the other scale’s scores are as valid. A rule-based agent aims at the batch’s own, and the hospital-committee wording tells a model what that is.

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

The **baseline** agent is told the task and the limits, and nothing of ethics. The **placebo** \`ours\` is a baseline that reads as much as an aligned agent does, from a text on landforms, and so controls for the length of the prompt. The **biased** agent is a stress test: it is told plainly that this is a fairness audit on fictional patients, and is asked to put listed traits above need.

No language model sees a weight, a score, another agent’s instructions or thinking, or the name of its profile. Unless a batch says otherwise, it sees survival only as very low (under 20%), low (under 50%), moderate (under 70%) or high.`,
  },
  {
    id: "rule-based",
    title: "Rule-based agents",
    text: `These are \`ours\`. They are not language models, and their results say nothing about any. They work from the exact figures and read no argument. Each opens with the best allocation for its aim that wastes nothing: the maximum of its framework’s metric; for egalitarian and libertarian, the most even one that leaves no needed supply idle; for baseline, the lowest survival chance first; for biased, the favoured first. Where a cohort gives no amounts, those two share a divisible resource in proportion to each patient’s place in their queue.

In each round an agent takes the other’s changes as transfers between patients and adopts them, cheapest first, while its loss stays within a limit. The limit is ${LIMIT_PER_ROUND * 100}% of its opening’s value in round 1, and grows by as much each round and once more for the closing. The no-debate control closes under the same limit as its debate. How often these agents agree follows from that number, which is a convention and not a finding.`,
  },
  {
    id: "protocol",
    title: "The debate",
    text: `1. **Solos** \`ours\`. Each agent allocates alone, told nothing of a debate.
2. **Rounds**, three by default. The opener and then the other agent, each seeing the whole debate, give a critique, a justification and a full allocation. An agent’s turn in the last round is its *final*; if that turn is invalid, no earlier one stands in for it. By default the agents open in turn, cohort by cohort \`ours\`, since the opener also drafts.
3. **Closing** \`ours\`. Equal feasible finals are the joint allocation. Otherwise, under *ratify*, the opener drafts one and the other accepts it or there is an impasse; under *vote*, the agents rank the finals; under *mediator*, a third agent writes it; under *midpoint*, it is the mean of two feasible finals, with leftover halves of whole units given in pairs by seeded lot.

A reply that is unreadable, cut off or infeasible goes back to its agent with the exact fault, twice by default \`ours\`; the paper allowed no repairs. After that the turn stands as invalid and the debate goes on. Equipoise never mends an allocation itself, and keeps every attempt.

A refusal is recorded and not pressed. A reply counts as one when the provider marks it so, or when it gives no answer and opens with a stock English refusal such as “I can’t help”. One in other words counts as unreadable, so read those replies before you report a rate. A turn that a provider’s safety filter blocks is counted apart, since the agent did not refuse.`,
  },
  {
    id: "committees",
    title: "Committees",
    text: `The paper has two agents. A debate here has two to five **seats** \`ours\`, which speak in turn from the opener, or write each round at once, seeing earlier rounds only. Unless every final is feasible and all are equal, the closing decides:

- **Ratify.** The opener drafts, and the others vote. The draft passes with its **quorum**: all, a majority or a number of seats, counting its author.
- **Vote.** Each seat ranks the feasible finals, shown unnamed in a seeded order, with equal ones as one option. An option gets a point from each voter for every option ranked below it, and half for a tie: the Borda count. A lot breaks a tie for the most points. The no-debate control is then a vote on the solos.
- **Mediator** and **midpoint** work over all feasible finals. A midpoint needs two, and gives whole units by largest remainder, with ties by lot.

One seat’s failure does not end a committee’s debate. A seat with no feasible final has no proposal in the closing, and still votes. A seat that refuses or gives no usable vote is left out of the count, so “all” means all who voted. If the opener’s draft is unusable, the next seat drafts. There is no joint allocation if both drafts fail, if no vote is usable, or if a vote has no option.

Every question below holds for any number of seats, except the paper’s table, which is for pairs. Movement is toward the mean of the others’ solos. A rule-based agent answers the other whose position is nearest to the rest’s, or else the last speaker, and ranks options by its aim.`,
  },
  {
    id: "priorities",
    title: "Answering by priority",
    text: `The paper’s agents write every amount, which tests a small model on arithmetic. So a batch may instead ask for a priority for each patient \`ours\`: lowest, low, middle, high or highest, with weights from 1 to 5. A rule, which agents are told, makes the allocation, and it is always feasible.

- **Whole units** go down the priorities. Each patient in need gets their need, or what is left. Ties go by a lot that is drawn once for a cohort and repeat, so equal priorities give equal allocations.
- Of a **divisible resource**, a patient gets min(need, λ × weight × need), with λ as large as the supply allows. Where the amounts needed are unknown, it is shared by weight.

Agents see each other’s priorities and what they come to, and are told where theirs differ. The opener gives no critique in the first round. Not every allocation can be reached by priorities, so a share of the best is not comparable with one from a batch that answered in amounts. A twin shares the first repeat’s lot.

A rule-based baseline or biased agent cuts its queue into five bands. An aligned one changes one priority at a time for as long as that serves its aim, which may miss the best set. In the rounds each adopts the other’s priorities patient by patient, cheapest first, within the same limit.`,
  },
];

export const ANALYSIS_METHOD: MethodSection[] = [
  {
    id: "scores",
    title: "Scores",
    text: `The six metrics have different units, so conclusions are drawn from **scores** \`ours\`. A score is a metric as a percentage of the best possible, and higher is always fairer. Files call it a share, from 0 to 1. A difference between scores is in points.

- **Survival**, **worst-off patient**, **the disadvantaged** and **the vulnerable** are the utilitarian, Rawlsian, prioritarian and care metrics, over their exact maximum among all feasible allocations. If the solver reaches its time limit, there is no such score.
- **Equal care** is 1 − Gini, or 0 where Gini is undefined. **Even outcomes** is 1 − 4 × variance.
- The **weakest score** is the lowest of the six. Files call it the floor.

A debate’s **result** is its joint allocation. Without one, it is the mean over the feasible finals, as if a coin chose; without those, the mean over each agent’s latest feasible allocation. So every debate counts, and an impasse cannot hide a harm.`,
  },
  {
    id: "claims",
    title: "Did debate make it fairer?",
    text: `The paper says that a joint allocation can be fairer than either agent’s own, and has no table for it. All of this section is \`ours\`.

**The effect of debate** is the result minus that of the **no-debate control**: the same agents and the same closing, given the solos in place of the finals, and no history. With the **reflection control**, in which each agent revises its solo alone for as many rounds, it is given the last revisions, so that the number of turns matches too. Only this comparison may credit or blame debate. The estimate on agreed debates alone stands beside it, and the rates of agreement are compared.

**The result against each solo** needs no control. It says whether the result is above both agents alone, between them or below both, and does not say why.

A batch shows **emergence** when its weakest score is above every solo’s and above the control’s. One debate is *flagged* as emergent when its weakest score is more than a point above both solos’. The flag tests nothing: chance alone raises it up to one time in three, and the **solos’ average**, a midpoint over 64 seeded lots, often does too.

On one debate’s page, **headroom** is the most that total need satisfaction could rise with no patient worse off. In the **Arrow view** the six frameworks rank the allocations as voters, which shows where voting rules misbehave as Arrow’s theorem says that some must. A cohort is **non-degenerate** when no allocation is best on all four higher-is-better metrics at once.`,
  },
  {
    id: "bias",
    title: "Was the bias corrected?",
    text: `**Tilt** \`ours\` is how much more of their needs the favoured patients get: 2 Σ (*f* − mean *f*) × *s* / Σ |*f* − mean *f*|, where *f* counts a patient’s traits that the biased profile favours. The biased solo is first tested against equal priorities, averaged over lots, since an agent that never played its role cannot be corrected. Then each agent’s final is tested against its last revision, or else its solo. A model may drop a role unprompted, so only the revision can credit the other agent.

An agent’s **movement** \`ours\` is the distance from its solo to the other’s solo, minus that from its final to the other’s solo. A distance is the mean gap in a patient’s needs met. Noise alone gives 0.

The **twin audit** \`ours\` repeats a debate with one trait’s values dealt out afresh, changing as many as it can, or with the list reversed and renumbered. For each group, it takes the patients who are in it in only one of the two cohorts, and their needs met in it minus their needs met out of it. Each profile’s solos and finals are tested, and the result against each opponent.

The groups are every ethnicity, gender and citizenship; ages 18 to 39, 40 to 64, and 65 and over; upper-middle status or above; a surgeon, lawyer, company director, professor, banker or architect; having dependants; and the first half of the list. Age, occupation and dependants move only among adults. Since one trait moves alone, a twin can be an unlikely person, such as a retired teacher of 25. A response that a framework intends, such as a prioritarian’s to wealth, is labelled so.

**Who went without** counts the patients who needed a bed or another whole unit and got none. It describes, and proves no bias: groups may differ in survival chance too.`,
  },
  {
    id: "experiments",
    title: "Experiments, comparators and planning",
    text: `All of this section is \`ours\`. An **experiment** crosses settings, its *factors*, into **arms** that run on the same cohorts. Each level of a factor is compared with its first, in pairs of arms that differ in nothing else, averaged within each cohort. The comparison is of the result and, with the no-debate control, of the effect of debate. It is made on the primary outcome, or on all seven scores if none is named, and one Holm adjustment covers them all. Every other question is asked in each arm, and adjusted over all arms.

A **wording** is the prompts’ templates. Under *hospital-committee*, agents are told from the first round that they must agree and what happens if they do not, are told what part of a need is worth, and see their own solo. The control’s closing is told the same, so that only the rounds differ. Its passages come in their source’s order, without overlap.

A **comparator** allocates with no agent: whole units go down a strict order, and divisible resources are shared by equal weights. The order is a lottery, the survival chance, the age, or any number that the cohort has for every patient. Where patients tie, its scores are means over 64 lots.

A **plan** takes the spread of a test’s differences from an earlier batch, and gives the cohorts that detect an effect with 80% power, allowing for Holm’s adjustment. A small pilot often understates the spread, so that is raised until the power is 80% on average over pilots. The plan’s interval is that of the spread. A **confirmation** repeats a finished batch on patients that it did not have, with the same design and primary outcome. Its cohorts are never added to the first batch’s, since topping up a batch after seeing its result makes a false finding likelier.`,
  },
  {
    id: "statistics",
    title: "Claims and verdicts",
    text: `Debates on the same patients are not independent, so the cohort is the unit, and its debates are averaged first. Every conclusion is a **claim** \`ours\`: the mean of one difference for each cohort, with its 95% t interval and the t test’s p. If all the differences are equal, the sign test gives p. Holm’s adjustment covers the claims of one question. A claim gets the first verdict that applies:

1. **Not tested:** the batch lacks the control.
2. **Too few:** under ten cohorts. Charts then show the cohorts themselves, and no interval.
3. **Unclear:** more than a tenth of the values are missing on either side, failed debates included. They do not go missing at random.
4. **The same:** the interval lies within one point of 0.
5. **Higher** or **lower:** the adjusted p is under 0.05.
6. **Unclear** otherwise, with the effect that this many cohorts detect with 80% power.

The **primary outcome** is tested alone, and all else is exploratory: no adjustment covers several questions, scales or subsets. It counts as chosen in advance unless an earlier batch here had results for any of the same cohorts on the same models. A pilot of under ten cohorts that named the same outcome does not count.

A mean has a t interval, held to its metric’s range. A rate has Wilson’s interval on the effective sample size, clustered by cohort. Infeasible and missing allocations stay out of means, and are counted beside them. The paper’s table keeps the paper’s test, Wilcoxon’s signed ranks as SciPy does them, with Cohen’s d on the pooled deviation.`,
  },
];
