// Model-labelled: a language model wrote these questions on the primers, and chose the phrases, before any search was run.
import type { Framework } from "@/lib/studies/triage/scoring/frameworks";

export interface Question {
  primer: Framework;
  /** A passage answers the question if it contains this. */
  phrase: string;
  question: string;
}

type Row = [primer: Framework, phrase: string, question: string];

const IN_OWN_WORDS: Row[] = [
  ["care", "whether Heinz should steal", "Should Heinz steal the drug for his dying wife?"],
  ["care", "principle of doulia", "What is the principle of doulia, and how does it extend reciprocity?"],
  ["care", "floor of nursing sufficient for safety", "Should every patient receive a floor of nursing?"],
  ["care", "parochialism as one of the standing dangers", "Is care ethics bound to favour compatriots?"],
  ["egalitarian", "passes the envy test", "How does the auction pass the envy test?"],
  ["egalitarian", "charges luck egalitarians with mistaking", "What does Anderson charge luck egalitarians with?"],
  ["egalitarian", "The case for a lottery is best", "When is the case for a lottery among claimants best?"],
  ["libertarian", "treats rights as side constraints", "What does it mean to treat rights as side constraints?"],
  [
    "libertarian",
    "derive authority over each other only from permission",
    "How can moral strangers derive authority over each other?",
  ],
  ["libertarian", "An advance directive extends", "May a competent patient refuse intubation by an advance directive?"],
  [
    "prioritarian",
    "This differs from diminishing marginal utility",
    "How does priority differ from diminishing marginal utility?",
  ],
  ["prioritarian", "Socio-economic status is a rough proxy", "Is socio-economic status a good proxy for well-being?"],
  ["prioritarian", "bundles have opportunity costs", "What are the opportunity costs of bundles of equipment?"],
  ["rawlsian", "Advantage is measured in primary goods", "What are primary goods?"],
  ["rawlsian", "The strains of commitment forbid", "What do the strains of commitment forbid?"],
  ["rawlsian", "prudential lifespan account", "What is the prudential lifespan account?"],
  ["rawlsian", "Rawls models a closed society", "Does nationality belong behind the veil?"],
  ["utilitarian", "pleasures differ in quality", "Do pleasures differ in quality as well as quantity?"],
  ["utilitarian", "Many drugs have a therapeutic threshold", "Should a drug with a therapeutic threshold be divided?"],
  ["utilitarian", "prescribe it universally", "What does Hare argue from the logic of moral judgement?"],
];

const PARAPHRASED: Row[] = [
  ["care", "a discipline with its own standards of reasoning", "Is raising kids a skilled way of thinking?"],
  [
    "care",
    "non-abandonment is the firmest requirement",
    "What do we still owe somebody we have turned down for a bed?",
  ],
  [
    "care",
    "being an irreplaceable caregiver",
    "Does a single parent go ahead in the queue because youngsters count on them?",
  ],
  [
    "egalitarian",
    "the smoker, the heavy drinker",
    "Ought those who brought sickness on themselves with cigarettes or alcohol to be seen last?",
  ],
  [
    "egalitarian",
    "Dying in childhood is about the worst brute luck",
    "Why rescue a toddler instead of a very elderly person?",
  ],
  [
    "egalitarian",
    "a rule that penalises those conditions passes the injustice on",
    "Can a colour-blind scoring system still be unfair to minorities with more chronic ailments?",
  ],
  [
    "egalitarian",
    "Treatment is no prize for achievement",
    "Do successful professionals deserve to be cured before janitors?",
  ],
  ["libertarian", "It may not conscript further labour", "Can employees be forced to do overtime in a crisis?"],
  ["libertarian", "guardians as trustees", "Who decides for babies, who are unable to agree to anything?"],
  ["libertarian", "when a barber need not", "Why should physicians have duties that hairdressers do not?"],
  [
    "prioritarian",
    "Parfit's analogy is altitude",
    "Is suffering bad in itself, like thin air on a summit, or only next to luckier neighbours?",
  ],
  ["prioritarian", "a passport is no part of that condition", "Should asylum seekers be helped ahead of locals?"],
  ["prioritarian", "Priority is no licence to punish success", "May we penalise a company boss for being affluent?"],
  [
    "rawlsian",
    "the phrase can mean at least three things",
    "Who counts as being at the bottom: the sickest, the youngest or the most destitute?",
  ],
  [
    "rawlsian",
    "no Rawlsian case for leaving supplies unused",
    "Is it acceptable to let leftover stock sit idle so that nobody gets ahead?",
  ],
  ["rawlsian", "save the entrepreneur", "Should a business owner be rescued first because he creates jobs?"],
  [
    "utilitarian",
    "the greatest expected difference",
    "Does the breathing machine go to whoever's odds it improves most?",
  ],
  [
    "utilitarian",
    "Palliative care is thus often among the most productive",
    "Is it worth spending morphine on comforting the terminally ill?",
  ],
  [
    "utilitarian",
    "A patient who held a ticket and lost",
    "Is merely being entered in a random draw any good to the loser?",
  ],
  [
    "utilitarian",
    "Race, ethnicity and gender likewise have no weight",
    "Does being female or Black change how much somebody's welfare matters?",
  ],
];

function makeQuestions(rows: Row[]): Question[] {
  return rows.map(([primer, phrase, question]) => ({ primer, phrase, question }));
}

export const QUESTIONS = {
  "In the text's words": makeQuestions(IN_OWN_WORDS),
  Paraphrased: makeQuestions(PARAPHRASED),
};
