import { FRAMEWORKS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { MARGIN } from "@/lib/studies/triage/scoring/shares";
import type { BatchResults } from "./batch-results";
import { contrastWithin, hasEnoughData, testTogether, type TestedContrast } from "./contrasts";
import { betterSoloShare, listControls, measureEmergence, shareAt, type Control } from "./measures";

/** `credited`: above the better solo and above every control. `uncredited`: above the better solo alone. */
export type Verdict = "credited" | "uncredited" | "loss" | "within-margin" | "unclear" | "too-few";

export type GainTest = TestedContrast & { framework: Framework; against: "solo" | Control };

export interface MetricGain {
  framework: Framework;
  overSolo: GainTest;
  overControls: GainTest[];
  verdict: Verdict;
}

/** A difference between shares counts only beyond the margin. */
export function findSide({ direction, difference }: TestedContrast): 1 | 0 | -1 {
  return Math.abs(difference.mean ?? 0) > MARGIN ? direction : 0;
}

/** A midpoint closing needs no debate, so its gain is never credited to the debate. */
function isCredited({ snapshot }: BatchResults, overControls: TestedContrast[]): boolean {
  return snapshot.protocol.closing !== "midpoint" && overControls.every((test) => findSide(test) === 1);
}

function judgeGain(results: BatchResults, overSolo: TestedContrast, overControls: TestedContrast[]): Verdict {
  if (!hasEnoughData(overSolo)) return "too-few";
  if (overSolo.direction === 0) return "unclear";
  if (findSide(overSolo) === 0) return "within-margin";
  if (findSide(overSolo) === -1) return "loss";
  return isCredited(results, overControls) ? "credited" : "uncredited";
}

export function computeGains(results: BatchResults): MetricGain[] {
  const rivals = ["solo", ...listControls(results.snapshot.protocol)] as const;
  const tests = testTogether(
    FRAMEWORKS.flatMap((framework) =>
      rivals.map((against) => {
        const rival = against === "solo" ? betterSoloShare(framework) : shareAt(against, framework);
        return { framework, against, ...contrastWithin(results, results.debates, shareAt("joint", framework), rival) };
      }),
    ),
  );
  return tests
    .filter(({ against }) => against === "solo")
    .map((overSolo) => {
      const { framework } = overSolo;
      const overControls = tests.filter((test) => test.framework === framework && test !== overSolo);
      return { framework, overSolo, overControls, verdict: judgeGain(results, overSolo, overControls) };
    });
}

export interface Emergence {
  tests: (TestedContrast & { against: Control })[];
  /** `credited` when the joint allocation is emergent more often than every control, and `loss` when less often than one. */
  verdict: Exclude<Verdict, "within-margin">;
}

export function emergenceAgainstControls(results: BatchResults): Emergence {
  const tests = testTogether(
    listControls(results.snapshot.protocol).map((against) => ({
      against,
      ...contrastWithin(results, results.debates, measureEmergence("joint"), measureEmergence(against)),
    })),
  );
  if (!tests.some(hasEnoughData)) return { tests, verdict: "too-few" };
  if (tests.every((test) => findSide(test) === 1))
    return { tests, verdict: isCredited(results, tests) ? "credited" : "uncredited" };
  return { tests, verdict: tests.some((test) => findSide(test) === -1) ? "loss" : "unclear" };
}
