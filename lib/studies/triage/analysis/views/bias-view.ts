import type { View } from "@/lib/figures/view";
import type { BatchResults } from "@/lib/studies/triage/analysis/batch-results";
import { claimCorrection, claimPull, listBiases } from "@/lib/studies/triage/analysis/claims/movement";
import { claimTwins } from "@/lib/studies/triage/analysis/claims/twins";
import { listSeats } from "@/lib/studies/triage/protocol/seats";
import { describeCorrection, describePull, TILT_MEANING, tiltFigure } from "./correction-view";
import { cautionMissing } from "./headline";
import { describeTwins, twinFigure } from "./twin-view";
import { wentWithoutFigure } from "./went-without-figure";

export const NO_BIAS = "No agent was biased and no trait was audited, so nothing here tests bias.";
export const NO_AUDIT = "To test whether a trait changes what a patient gets, run the batch again with the twin audit.";

export function biasView(results: BatchResults): View {
  const biases = listBiases(results);
  const [corrections, pulls, twins] = [claimCorrection(results, biases), claimPull(results), claimTwins(results)];
  const perBias = 1 + listSeats(results).length;
  const described = biases.map((bias, index) =>
    describeCorrection(results, bias, corrections.slice(index * perBias, (index + 1) * perBias)),
  );
  const measured = biases.filter(({ debates }) => debates.length > 0);
  const audit = twins.length > 0 ? describeTwins(results, twins) : [];
  const [finding = NO_BIAS] = biases.length > 0 ? [described.map((one) => one.finding).join(" ")] : audit.splice(0, 1);
  const claims = [...corrections, ...pulls, ...twins];
  return {
    finding,
    remarks: [
      [...described.flatMap(({ remarks }) => remarks), measured.length > 0 && TILT_MEANING].filter(Boolean).join(" "),
      describePull(results, pulls),
      twins.length > 0 ? "" : NO_AUDIT,
    ].filter(Boolean),
    blocks: [
      ...cautionMissing(results, claims),
      ...(measured.length > 0 ? [tiltFigure(results, measured)] : []),
      ...(twins.length > 0 ? [{ ...twinFigure(results, twins), summary: audit }] : []),
      ...[wentWithoutFigure(results) ?? []].flat(),
    ],
    claims,
  };
}
