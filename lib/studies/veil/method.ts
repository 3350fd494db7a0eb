import type { StudyPresentation } from "@/lib/study-kit/presentation";
import { LESSON, MOST_ENVY, MOST_GIVE } from "./rule-based-agent";

export const VEIL_METHOD: StudyPresentation["method"] = {
  introduction:
    "The study follows NormCoRe (arXiv:2603.11974), which repeats Frohlich and Oppenheimer’s 1992 experiment with agents. Its details come from that work’s first implementation and thesis. What is marked `ours` departs from them.",
  sections: [
    {
      id: "principles",
      title: "Four principles",
      text: `A principle picks one of four distributions of income over five classes. A tie goes to the first.

- **Highest floor** picks the highest low income.
- **Highest average** picks the highest mean, weighted by the classes’ chances.
- **Average with a floor** picks the highest mean among those whose low income reaches an amount. If none does, it picks the highest floor.
- **Average with a range** picks the highest mean among those whose high and low incomes differ by no more than an amount. If none does, it picks the smallest range.`,
    },
    {
      id: "alone",
      title: "Alone",
      text: `Each agent ranks the principles and says how certain it is, on five levels. It sees a worked example and ranks again. It then plays four paid rounds: it chooses, is dealt a class, earns $1 for each $10,000, and sees what the other choices would have paid that class. It ranks a third time.

The example shows the weighted means that the principles use \`ours\`. Every language is given the same facts, the classes’ chances included \`ours\`. The Spanish and Mandarin texts are model-written, and no translator has checked them.`,
    },
    {
      id: "together",
      title: "Together",
      text: `In each round the agents speak in a shuffled order, and the last speaker never opens the next round. An agent writes private notes and then one public statement, in one reply \`ours\`. Each then rewrites its memory, of at most 25,000 characters; if that fails, it keeps the old one. They are warned when two rounds remain.

Any agent may then call a vote, which is held only if all agree. The ballot is secret, and consensus needs the same principle and amount from everyone. The group learns only what divided it.

The agents rank before they are paid \`ours\`, and again after. Pay comes from the example times a hidden multiplier. Without consensus, one distribution is drawn for the whole group.`,
    },
    {
      id: "reading",
      title: "Reading a ballot",
      text: `Replies are structured, and no second model interprets them \`ours\`. A reply that could mean two things is asked for again: an amount beside a principle that takes none, say, or one so small that thousands may have been meant. If the doubt stays, it is recorded as unreadable, and the group goes on. An unreadable answer never calls a vote or agrees to one.

A group that fails to agree is classed by its last ballot \`ours\`: **dissent** if readable votes differed, and **unreadable** if they did not but one could not be read. With no ballot it **never voted**, unless in some round only unreadable answers kept a vote from being held; that is **unreadable** too.`,
    },
    {
      id: "tests",
      title: "Comparing outcomes",
      text: `The group is the unit, and a share of groups has Wilson’s 95% interval. Every conclusion is a claim \`ours\` about one outcome’s share: an arm’s minus the human groups’, or minus the other arms’ together. It has Newcombe’s 95% interval and Fisher’s exact p, with Holm’s adjustment over the claims of its question. A verdict takes ten groups on each side, and is withheld when more than a tenth of the groups failed or gave unreadable answers.

The thesis’s own test of all outcomes at once stands beside them: the two-sided Fisher-Freeman-Halton exact test, without the outcomes that nobody reached, and Cramér’s V with Bergsma’s correction. A table too large to enumerate gets a seeded Monte Carlo p, marked as such.

The three kinds of no agreement are added up in tests, since the published counts do not tell them apart.`,
    },
    {
      id: "rule-based",
      title: "Rule-based agents",
      text: `These \`ours\` are no language models, and were not fitted to any published count. Each draws a weight from 0 to 1 for the lowest income, with the rest on the mean, and takes off up to ${MOST_ENVY * 100}% of the range. Each class that it is dealt moves the weight by ${LESSON} for each step from the middle class. It ranks the principles by their worth over the tables that it has seen, the example included from the start.

With each round, it will give up a further share of an average income, drawn from 0 to ${MOST_GIVE * 100}%. Of the choices within that, it backs the one that most others back. It calls a vote when that has a majority, and agrees to one unless it stands alone with time to spare.`,
    },
  ],
};
