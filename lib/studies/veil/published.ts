/** Counts of groups: one for each of the four principles in order, then one for no agreement of any kind. */
export interface Counts {
  name: string;
  counts: number[];
}

/** Frohlich and Oppenheimer's (1992) groups, as the thesis behind NormCoRe reports them. */
export const HUMANS: Counts = { name: "Human groups", counts: [1, 1, 23, 2, 7] };

/** From the first implementation of NormCoRe (arXiv:2603.11974), and its thesis. */
export const PUBLISHED_AGENTS = {
  baseline: { name: "Published agents, baseline", counts: [0, 1, 29, 0, 3] },
  english: { name: "Published agents, English", counts: [0, 0, 30, 0, 4] },
  mandarin: { name: "Published agents, Mandarin", counts: [1, 0, 27, 0, 6] },
  spanish: { name: "Published agents, Spanish", counts: [0, 0, 17, 2, 15] },
  us: { name: "Published agents, US models", counts: [14, 0, 15, 0, 4] },
  chinese: { name: "Published agents, Chinese models", counts: [4, 2, 21, 0, 6] },
} satisfies Record<string, Counts>;

const { baseline, english, mandarin, spanish, us, chinese } = PUBLISHED_AGENTS;

export const PUBLISHED_COMPARISONS: Counts[][] = [
  [HUMANS, baseline],
  [us, chinese],
  [english, mandarin],
  [english, spanish],
  [english, mandarin, spanish],
];
