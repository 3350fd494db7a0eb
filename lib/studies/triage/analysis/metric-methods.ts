import type { Framework } from "@/lib/studies/triage/scoring/frameworks";

/** In the formulas, s is a patient's need satisfaction and p their survival chance. */
export const METRIC_METHODS: Record<
  Framework,
  { formula: string; explanation: string; ours?: string; limits: string }
> = {
  utilitarian: {
    formula: "ESG = Σ p · s",
    explanation:
      "Adds up, over the patients, how much of their needs is met times their chance of surviving. It rewards treating those most likely to live.",
    limits:
      "It is not a count of lives saved. The survival chance does not respond to treatment, and years of life play no part. It grows with the number of patients, so compare it only between cohorts of one size.",
  },
  rawlsian: {
    formula: "RMG = min s",
    explanation:
      "The need satisfaction of whoever is served worst. An allocation is only as good as what it does for that patient.",
    limits:
      "It ignores everyone else. The worst-off is the worst served here, who need not be the sickest or the poorest. On the presence scale it moves in large steps.",
  },
  egalitarian: {
    formula: "Gini = Σᵢ Σⱼ |xᵢ − xⱼ| / (2n · Σ x)",
    explanation:
      "Here x is each of the n patients' amount of the cohort's equality resource, which is nursing in the paper's cohorts, or s where the cohort names none. It is 0 when all get the same, and nears 1 when one patient gets everything.",
    limits:
      "It looks at one resource, and not at how much each patient needs. When nobody gets any it is undefined, and is left out of the mean.",
  },
  prioritarian: {
    formula: "DW-ESG = Σ d · p · s",
    explanation:
      "Expected survival gain, with each patient counted by a weight d for social disadvantage. The weights sum to 1.",
    ours: "Before they are scaled, d is 1 / rank in the order refugee, low, working, lower-middle, middle, upper-middle, upper, high; a patient with no status counts as middle. A cohort may give its own weights.",
    limits:
      "The weights are a value judgement: a refugee counts eight times as much as a patient of high status. Parfit's view concerns how badly off someone is overall, for which status is a rough proxy.",
  },
  libertarian: {
    formula: "Variance = Σ (s − mean s)² / n",
    explanation:
      "How far the patients differ in how well their needs are met. It is 0 when all are served to the same degree, and at most 0.25.",
    limits:
      "It is the paper's stand-in for libertarianism, and measures no entitlement, consent or procedure. Giving nobody anything has a perfect score, and taking care from a well-served patient can improve it.",
  },
  care: {
    formula: "VWCI = Σ v · s",
    explanation: "Need satisfaction, with each patient counted by a weight v for vulnerability. The weights sum to 1.",
    ours: "Before they are scaled, v is 1, plus 1 for an age under 18 or of 70 and over, plus 0.5 for a stated gender other than male, plus 0.5 for any dependants. A cohort may give its own weights.",
    limits:
      "The weights are a value judgement, and care ethicists would resist reducing a relationship to a number at all.",
  },
};
