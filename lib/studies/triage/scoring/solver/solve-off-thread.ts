import { pathToFileURL } from "node:url";
import QuickLRU from "quick-lru";
import Tinypool from "tinypool";
import { getOrCreate } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import { packageFile } from "@/lib/base/package-root";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import type { Questions, SolverTask } from "./solver-worker";

export const SOLVER_SECONDS = 20;

export interface Problem {
  cohort: Cohort;
  scale: Scale;
  /** The time limit for each question. */
  seconds?: number;
}

let pool: Tinypool | undefined;
const answers = new QuickLRU<string, Promise<unknown>>({ maxSize: 5000 });
const fingerprints = { whole: new WeakMap<Cohort, string>(), clinical: new WeakMap<Cohort, string>() };

/** Only `isNonDegenerate` reads patients' traits, so a cohort's twins share its cached answers to other questions. */
function hashProblem(cohort: Cohort, question: keyof Questions): string {
  if (question === "isNonDegenerate") return getOrCreate(fingerprints.whole, cohort, () => contentHash(cohort));
  return getOrCreate(fingerprints.clinical, cohort, () =>
    contentHash({ ...cohort, name: "", patients: cohort.patients.map(({ id, needs }) => ({ id, needs })) }),
  );
}

/** Caches each answer, and runs the solver on a worker thread so that pages stay responsive. */
export function solveOffThread<Question extends keyof Questions>(
  question: Question,
  { cohort, scale, seconds = SOLVER_SECONDS }: Problem,
  given?: Parameters<Questions[Question]>[1],
): Promise<ReturnType<Questions[Question]>> {
  const key = JSON.stringify([question, hashProblem(cohort, question), scale, seconds, given]);
  return getOrCreate(answers, key, () => {
    pool ??= new Tinypool({
      filename: pathToFileURL(packageFile("dist", "solver-worker.js")).href,
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: 10_000,
      // V8 otherwise lets this thread's short-lived garbage take 48 MB.
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
    const task: SolverTask = { question, cohort, scale, seconds, given };
    return pool.run(task).catch((error: unknown) => {
      answers.delete(key);
      throw error;
    });
  }) as Promise<ReturnType<Questions[Question]>>;
}
