import { z } from "zod";
import { holm } from "./holm";
import { FEWEST_UNITS, findDetectable, SIGNIFICANCE, testMean, type Interval } from "./t-test";

/** A difference whose whole interval is this close to 0 counts as none. */
export const SAME_WITHIN = 0.01;
/** Refusals and invalid replies are not random, so a claim that lacks more than this share of its values is unclear. */
export const MOST_MISSING = 0.1;

const verdictSchema = z.enum(["not-tested", "too-few", "unclear", "same", "higher", "lower"]);
export type Verdict = z.output<typeof verdictSchema>;

const resultSchema = z.object({
  verdict: verdictSchema,
  estimate: z.number().nullable(),
  interval: z.tuple([z.number(), z.number()]).nullable(),
  p: z.number().nullable(),
  adjustedP: z.number().nullable(),
  cohorts: z.int().describe("The independent units: cohorts, or the groups and searches of the other studies"),
  missing: z.number().describe("The share of values that is missing, on the side that lacks more"),
  detectable: z.number().nullable().describe("The effect that this many cohorts detect with 80% power"),
});

const subjectSchema = z.object({
  question: z.string(),
  outcome: z.string(),
  seat: z.string().optional(),
  stage: z.enum(["solo", "final", "joint"]).optional(),
  profile: z.string().optional(),
  biasedSeat: z.string().optional(),
  group: z.string().optional(),
  arm: z.string().optional(),
  factor: z.string().optional().describe("A key of `vary`"),
  level: z.string().optional().describe("The factor's level, which is set against its first"),
  against: z.string().optional().describe("What the estimate is a difference from"),
  primary: z.enum(["in-advance", "afterwards"]).optional().describe("When the primary outcome was chosen"),
});

export const claimSchema = z.object({
  ...subjectSchema.shape,
  ...resultSchema.shape,
  agreedOnly: resultSchema.optional().describe("The same, on the debates that reached a joint allocation"),
});

/** One conclusion. Sentences, charts, tables and `equipoise findings` are all drawn from claims. */
export type Claim = z.output<typeof claimSchema>;
export type ClaimSubject = z.output<typeof subjectSchema>;
export type ClaimResult = z.output<typeof resultSchema>;

/** A claim's figures, before it is judged with the others of its family. */
export type Evidence = Omit<ClaimResult, "verdict" | "adjustedP">;

/** `differences` holds one value for each independent unit. */
export function weighDifferences(differences: readonly number[], missing: number, range?: Interval): Evidence {
  const { n, mean, interval, p, sd } = testMean(differences, range);
  const detectable = interval && sd !== null ? findDetectable(sd, n) : null;
  return { estimate: mean, interval, p, cohorts: n, missing, detectable };
}

export function lacksTooMuch({ missing }: Pick<Evidence, "missing">): boolean {
  return missing > MOST_MISSING + 1e-12;
}

/** False where a claim could show nothing, whatever the truth. */
export function isTested(claim: ClaimResult): boolean {
  return claim.verdict !== "not-tested" && claim.verdict !== "too-few" && !lacksTooMuch(claim);
}

function findVerdict(evidence: Evidence, adjustedP: number | null): Verdict {
  const { cohorts, estimate, interval } = evidence;
  if (cohorts < FEWEST_UNITS || estimate === null || !interval) return "too-few";
  if (lacksTooMuch(evidence)) return "unclear";
  if (interval.every((end) => Math.abs(end) <= SAME_WITHIN)) return "same";
  if (adjustedP === null || adjustedP >= SIGNIFICANCE) return "unclear";
  return estimate > 0 ? "higher" : "lower";
}

/** Gives each its verdict, with Holm's adjustment over the family. A primary outcome is adjusted apart from the rest. */
export function judge<Test extends Evidence & Pick<ClaimSubject, "primary">>(family: Test[]): (Test & ClaimResult)[] {
  const adjust = (isPrimary: boolean): (number | null)[] =>
    holm(family.map(({ p, primary }) => (Boolean(primary) === isPrimary ? p : null)));
  const [alone, together] = [adjust(true), adjust(false)];
  return family.map((test, index) => {
    const adjustedP = alone[index] ?? together[index] ?? null;
    return { ...test, adjustedP, verdict: findVerdict(test, adjustedP) };
  });
}

export function claimNotTested(subject: ClaimSubject): Claim {
  return { ...subject, ...weighDifferences([], 0), adjustedP: null, verdict: "not-tested" };
}

/** 1 for higher, −1 for lower, and 0 where no difference is shown. */
export function findDirection({ verdict }: Pick<Claim, "verdict">): number {
  return verdict === "higher" ? 1 : verdict === "lower" ? -1 : 0;
}
