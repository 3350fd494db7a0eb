import { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { parseInput } from "@/lib/base/parse-input";
import { detailsSchema, editBatch } from "@/lib/batches/batch-details";
import { BATCH_STATUSES, toBatchFilter } from "@/lib/batches/batch-list";
import { EXPORT_TYPES, exportFileName, exportQuerySchema } from "@/lib/batches/export/export-batch";
import { findingsSchema } from "@/lib/batches/findings";
import { loadBatchReport, localControl, type BatchControl } from "@/lib/batches/local-control";
import { withUploadedPackage } from "@/lib/batches/package/uploaded-package";
import { budgetSchema } from "@/lib/models/prices";
import { countBatches, listBatches } from "@/lib/store/batches";
import { batchSchema, deletionSchema, launchedSchema, toResource, type BatchResource } from "./batch-resource";
import { loadPage, operation, pageSchema, pageShape, type Call } from "./operation";
import { studySchema } from "./study-schema";

const keySchema = z.object({ "Idempotency-Key": z.string().min(1).max(255).optional() });
export const dryRunSchema = z.literal("yes").optional().describe("Say what would go, and delete nothing");
const resumeSchema = z.strictObject({
  budget: budgetSchema.optional().describe("A new budget, which includes what is spent. An empty one removes it."),
});

export function controlFor({ visit }: Call): BatchControl {
  return localControl(visit, { where: "the API", viewer: visit.viewer });
}

async function batchAfter(
  call: Call,
  change?: (control: BatchControl, id: string) => Promise<unknown>,
): Promise<BatchResource> {
  const control = controlFor(call);
  const before = await control.report(call.id);
  if (!change) return toResource(before);
  await change(control, before.id);
  return toResource(await control.report(before.id));
}

const stopping = (how: "pause" | "cancel", summary: string): ReturnType<typeof operation> =>
  operation({
    name: `${how}Batch`,
    method: "POST",
    path: `/batches/{batch}/${how}`,
    role: "researcher",
    summary,
    answer: batchSchema,
    run: (call) => batchAfter(call, (control, id) => control.stop(id, how)),
  });

export const BATCH_OPERATIONS = [
  operation({
    name: "launchBatch",
    method: "POST",
    path: "/batches",
    role: "researcher",
    summary: "Launch the batch that a study describes",
    body: studySchema,
    takesKey: true,
    status: 201,
    answer: launchedSchema,
    async run(call) {
      const key = parseInput(keySchema, { "Idempotency-Key": call.idempotencyKey })["Idempotency-Key"];
      const { id, sharing } = await controlFor(call).launch(call.body, key);
      return { ...(await batchAfter({ ...call, id })), sharing };
    },
  }),
  operation({
    name: "listBatches",
    method: "GET",
    path: "/batches",
    role: "reader",
    summary: "List batches, the newest first",
    query: z.strictObject({
      ...pageShape,
      q: z.string().optional().describe("Words of the name or description, or a tag"),
      kind: z.string().optional(),
      status: z.enum(BATCH_STATUSES).optional(),
      tag: z.string().optional(),
      archived: z.enum(["any", "yes", "no"]).default("any"),
    }),
    answer: pageSchema(batchSchema),
    run: (call) =>
      loadPage(call, async (range) => {
        const { db } = call.visit;
        const { q, kind, status, tag, archived } = call.query;
        const filter = toBatchFilter({ q, kind, status, tag, archived });
        const items: BatchResource[] = [];
        for (const batch of await listBatches(db, range, filter))
          items.push(toResource(await loadBatchReport(db, batch)));
        return { items, total: await countBatches(db, filter) };
      }),
  }),
  operation({
    name: "getBatch",
    method: "GET",
    path: "/batches/{batch}",
    role: "reader",
    summary: "Follow a batch: its status, progress and bill",
    answer: batchSchema,
    run: (call) => batchAfter(call),
  }),
  operation({
    name: "editBatch",
    method: "PATCH",
    path: "/batches/{batch}",
    role: "researcher",
    summary: "Rename, describe, tag or archive a batch",
    body: detailsSchema,
    answer: batchSchema,
    run: (call) => batchAfter(call, (_control, id) => editBatch(call.visit.db, id, call.body ?? {})),
  }),
  stopping("pause", "Pause a batch, once its calls in flight have ended"),
  stopping("cancel", "Stop a batch for good, and keep what it has"),
  operation({
    name: "resumeBatch",
    method: "POST",
    path: "/batches/{batch}/resume",
    role: "researcher",
    summary: "Resume a paused batch, and run its failed runs again",
    body: resumeSchema,
    answer: batchSchema,
    run(call) {
      const { budget = null } = parseInput(resumeSchema, call.body ?? {});
      return batchAfter(call, (control, id) => control.resume(id, budget));
    },
  }),
  operation({
    name: "deleteBatch",
    method: "DELETE",
    path: "/batches/{batch}",
    role: "researcher",
    summary: "Delete a batch for good. Only its author or an admin may.",
    query: z.strictObject({ dryRun: dryRunSchema }),
    answer: deletionSchema,
    run: (call) => controlFor(call).delete(call.id, { dryRun: call.query.dryRun === "yes" }),
  }),
  operation({
    name: "getFindings",
    method: "GET",
    path: "/batches/{batch}/findings",
    role: "reader",
    summary: "A batch's findings in words, and as claims",
    query: z.strictObject({ scale: z.string().optional().describe("presence or dose; by default the batch's own") }),
    answer: findingsSchema,
    run: (call) => controlFor(call).findings(call.id, call.query.scale),
  }),
  operation({
    name: "exportBatch",
    method: "GET",
    path: "/batches/{batch}/export",
    role: "reader",
    summary: "Download the scores (csv), whole runs (jsonl), bill (costs), report (html) or all of it (zip)",
    query: exportQuerySchema,
    answer: distinct(Object.values(EXPORT_TYPES)),
    async run(call) {
      const [{ id }, { format, ...options }] = [await batchAfter(call), call.query];
      const pieces = await controlFor(call).export(id, format, options);
      return { fileName: exportFileName(id, format), type: EXPORT_TYPES[format], pieces };
    },
  }),
  operation({
    name: "importBatch",
    method: "POST",
    path: "/imports",
    role: "researcher",
    summary: "Add the batch in a package. The same package gives the same batch.",
    upload: "application/zip",
    status: 201,
    answer: batchSchema,
    async run(call) {
      const id = await withUploadedPackage(call.body as AsyncIterable<Uint8Array>, controlFor(call).import);
      return batchAfter({ ...call, id });
    },
  }),
];
