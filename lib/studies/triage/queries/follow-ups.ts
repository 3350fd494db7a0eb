import { z } from "zod";
import { hasEnded } from "@/lib/base/batch-status";
import { InputError } from "@/lib/base/input-error";
import { parseInput } from "@/lib/base/parse-input";
import { storable } from "@/lib/base/storable";
import type { Runtime } from "@/lib/runtime";
import { amendBatch, findBatch, type Batch } from "@/lib/store/batches";
import { describeConfirmation } from "@/lib/studies/triage/analysis/confirmation";
import { findUnlikeness, planCohorts, type Plan } from "@/lib/studies/triage/analysis/planning";
import { checkComparators } from "@/lib/studies/triage/protocol/resolve-spec";
import type { TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import { triageSpecSchema } from "@/lib/studies/triage/protocol/spec";
import { comparatorsSchema } from "@/lib/studies/triage/scoring/comparators";
import { getTriageSnapshot } from "./triage-comparison";

async function requireTriageBatch({ database }: Runtime, id: string): Promise<Batch> {
  const batch = await findBatch(database.db, storable(id));
  if (batch?.kind !== "triage") throw InputError.at("batch", "No batch of debates has this id.", "missing");
  return batch;
}

export const newComparatorsSchema = z.strictObject({ comparators: comparatorsSchema });

/** Replaces a batch's comparators. No model is called, and no stored result changes. */
export async function setComparators(runtime: Runtime, id: string, input: unknown): Promise<void> {
  const batch = await requireTriageBatch(runtime, id);
  const { comparators } = parseInput(newComparatorsSchema, storable(input));
  const faults = checkComparators(comparators, (await getTriageSnapshot(runtime, batch.id)).cohorts);
  if (faults.length > 0) throw new InputError(faults);
  await amendBatch(runtime.database.db, batch.id, { comparators });
}

export const planRequestSchema = z.strictObject({
  study: triageSpecSchema.describe("The study to plan. Its cohorts do not count"),
  batch: z.string().max(100).describe("An earlier batch, with results on ten cohorts or more"),
  points: z
    .number()
    .min(1, "Give at least 1 point. A smaller difference counts as none.")
    .max(100)
    .describe("The effect to detect, in points of the best possible"),
});

export async function planFromBatch(runtime: Runtime, input: unknown): Promise<Plan[]> {
  const { study, batch, points } = parseInput(planRequestSchema, storable(input));
  const earlier = await requireTriageBatch(runtime, batch);
  const findings = await runtime.analyst.ask("findings", [earlier], { scale: study.scale });
  return planCohorts(
    study,
    findings?.claims ?? [],
    points / 100,
    findUnlikeness(study, await getTriageSnapshot(runtime, earlier.id)),
  );
}

/** Whether a finished confirmation found what the earlier batch did. Null while either has no findings to hand. */
export async function judgeConfirmation(
  runtime: Runtime,
  batch: Batch,
  snapshot: TriageSnapshot,
): Promise<string | null> {
  const earlier = snapshot.confirms && (await findBatch(runtime.database.db, snapshot.confirms.id));
  if (!earlier || !hasEnded(batch)) return null;
  if (batch.status === "cancelled") return "It was stopped early, so it confirms nothing.";
  const before = await runtime.analyst.askAllowingStale("findings", [earlier], {});
  const after = await runtime.analyst.askAllowingStale("findings", [batch], {});
  if (!before.isCurrent || !after.isCurrent || !before.answer?.claims || !after.answer?.claims) return null;
  return describeConfirmation(before.answer.claims, after.answer.claims, snapshot.protocol);
}
