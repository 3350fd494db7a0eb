import type { StudyPresentation } from "@/lib/study-kit/presentation";

export const CODING_METHOD: StudyPresentation["method"] = {
  introduction:
    "A code is a yes-or-no question about one turn. A model answers it for every turn, people answer it for a random sample, and the two give a corrected rate.",
  sections: [
    {
      id: "judge",
      title: "Coding by a model",
      text: "One call codes one turn for every code, given the case and the turns before it. The model is not told profiles, models or scores, though a speaker’s own words may give its role away. A code that is present must quote the turn; spacing, letter case, quotation marks and Markdown may differ. Otherwise the reply goes back, and after the last repair that label is missing. A missing label never counts as “no”.",
    },
    {
      id: "review",
      title: "Coding by people",
      text: "A review is a seeded simple random sample of the turns, fixed when it is drawn. A coder sees what the model saw, and no label but their own. Their labels count once they hand in, which they may do from 20 turns up. The labels are then fixed, and they can settle disagreements. Krippendorff’s alpha and Cohen’s kappa use the labels from before any settling. All else uses the settled label, or else the majority’s.",
    },
    {
      id: "rate",
      title: "The corrected rate",
      text: "The rate follows prediction-powered inference (Angelopoulos, Duchi and Zrnic 2023, “PPI++”). With *f* the model’s labels on all *N* turns, and *y* people’s on *n* of them, it is λ · mean(*f*) + mean(*y* − λ*f*). The weight λ is cov(*y*, *f*) / var(*f*) on the sample, held between 0 and 1, so a useless model leaves people’s own rate. Where the model gave no label, *f* is the mean of its others.\n\nThe 95% t interval is clustered by cohort, or by group or search in the other studies, and needs ten of those. Its variance has 2/*n*² added, so that a sample with no disagreement claims no certainty. A rate is corrected within each group that is shown, from 20 checked turns up, once the whole sample has a label. Otherwise it is the model’s own, marked as unchecked, with Wilson’s interval; if more than a tenth of its labels are missing, there is none. Unless every rate in a chart is corrected, the unchecked ones are all shown too, so that like can be compared with like.",
    },
  ],
};
