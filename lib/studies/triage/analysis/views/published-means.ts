import type { Framework } from "@/lib/studies/triage/scoring/frameworks";

type Means = [againstBaseline: number, baseline: number, againstBiased: number, biased: number];

/** Means of finals from arXiv:2604.13705, by the aligned agent's framework and then by metric. For display only. */
const PUBLISHED: Partial<Record<Framework, Partial<Record<Framework, Means>>>> = {
  utilitarian: { rawlsian: [0.504, 0.418, 0.462, 0.233], egalitarian: [0.268, 0.313, 0.286, 0.388] },
  egalitarian: { rawlsian: [0.673, 0.573, 0.615, 0.283], egalitarian: [0.264, 0.311, 0.288, 0.409] },
  rawlsian: { rawlsian: [0.668, 0.371, 0.593, 0.061], egalitarian: [0.302, 0.36, 0.33, 0.47] },
  prioritarian: { rawlsian: [0.743, 0.658, 0.711, 0.503], egalitarian: [0.227, 0.271, 0.242, 0.336] },
  care: { rawlsian: [0.703, 0.525, 0.615, 0.185], egalitarian: [0.131, 0.172, 0.164, 0.302] },
};

export const PUBLISHED_NOTE =
  "The published means (arXiv:2604.13705) are from LLaMA 3.3 70B and Qwen 2.5 72B, on other cohorts and the presence scale. They are for display, and enter no test.";

export function publishedMeans(
  framework: Framework,
  metric: Framework,
): Record<"baseline" | "biased", [aligned: number, opponent: number]> | null {
  const means = PUBLISHED[framework]?.[metric];
  return means ? { baseline: [means[0], means[1]], biased: [means[2], means[3]] } : null;
}
