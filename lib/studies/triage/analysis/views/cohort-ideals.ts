import { capitalise } from "@/lib/base/wording";
import type { GridFigure } from "@/lib/figures/figure";
import { formatShare } from "@/lib/figures/shade";
import type { DataTable, View } from "@/lib/figures/view";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { buildAim } from "@/lib/studies/triage/protocol/rules/aim";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import { FRAMEWORKS, type Framework, type Scale } from "@/lib/studies/triage/scoring/frameworks";
import { scoreAllocation } from "@/lib/studies/triage/scoring/score-allocation";
import { computeStanding } from "@/lib/studies/triage/scoring/shares";
import {
  checkNonDegenerate,
  describeDegeneracy,
  findBest,
  findMaximin,
} from "@/lib/studies/triage/scoring/solver/optima";
import { patientRows } from "./debate-figures";
import { SCORE_LABELS, SCORE_MEANING } from "./words";

export interface Ideal {
  framework: Framework;
  /** Null when the solver reached its time limit. */
  allocation: Allocation | null;
}

/** Each framework's ideal is what its rule-based agent opens with. */
async function findIdeal(framework: Framework, cohort: Cohort, scale: Scale): Promise<Ideal> {
  if (framework === "rawlsian") return { framework, allocation: await findMaximin({ cohort, scale }) };
  return {
    framework,
    allocation: (await buildAim({ name: framework, kind: "aligned", framework }, cohort, scale)).opening,
  };
}

/** An ideal is rounded down to feasible amounts, which must not make its own score read as under 100%. */
function formatScore(share: number | null | undefined): string {
  return formatShare(share && Number(share.toFixed(4)));
}

export async function cohortIdeals(
  cohort: Cohort,
  scale: Scale,
  productVersion: string,
): Promise<View & { ideals: Ideal[] }> {
  const ideals = await Promise.all(FRAMEWORKS.map((framework) => findIdeal(framework, cohort, scale)));
  const best = await findBest({ cohort, scale });
  const scored = ideals.map(({ framework, allocation }) => ({
    framework,
    scores: allocation && scoreAllocation(cohort, allocation, scale),
  }));
  const source = `Computed by a solver, not a language model, for ${cohort.name} (n = 1 cohort). ${capitalise(scale)} scale. Equipoise ${productVersion}.`;
  const notes = [
    "The egalitarian and libertarian ideals are the most even that leave no needed supply idle. Where several allocations are equally good, one is shown.",
    ...(ideals.some(({ allocation }) => !allocation)
      ? ["* The solver reached its time limit, so no optimum is given."]
      : []),
  ];

  const grid: GridFigure = {
    kind: "grid",
    id: "ideals",
    title: "Each framework’s ideal allocation: who gets how much of what they need",
    rowTitle: "Patient",
    valueTitle: "Needs met",
    rows: patientRows(cohort),
    blocks: [
      {
        label: "Ideal of",
        role: "aligned",
        hollow: false,
        columns: scored.map(({ framework, scores }) => ({
          label: capitalise(framework),
          flag: scores ? undefined : "time limit",
          href: `#ideal-${framework}`,
          values: cohort.patients.map(({ id }) => scores?.cnss[id] ?? null),
        })),
      },
    ],
    notes,
    source,
  };
  const shares: DataTable = {
    kind: "table",
    id: "ideal-shares",
    title: "How each ideal fares on the other metrics",
    columns: [
      "Ideal of",
      ...[...FRAMEWORKS.map((framework) => SCORE_LABELS[framework]), SCORE_LABELS.floor].map((figure) => ({ figure })),
    ],
    groups: [
      {
        rows: scored.map(({ framework, scores }) => {
          const standing = scores && computeStanding(scores.metrics, best);
          return [
            { text: capitalise(framework), href: `/method#${framework}` },
            ...FRAMEWORKS.map((metric) => ({
              text: formatScore(standing?.shares[metric]),
              strong: metric === framework,
            })),
            {
              text: formatScore(standing?.floor),
              detail: standing?.floorSetBy ? SCORE_LABELS[standing.floorSetBy] : undefined,
            },
          ];
        }),
      },
    ],
    notes: [`${SCORE_MEANING} Bold is a framework’s own.`],
    source,
  };
  return {
    finding: describeDegeneracy(await checkNonDegenerate({ cohort, scale })),
    remarks: [],
    blocks: [grid, shares],
    ideals,
  };
}
