import { z } from "zod";
import { parseInput } from "@/lib/base/parse-input";
import { modelNameSchema } from "@/lib/models/model-name";
import { samplingShape } from "@/lib/models/sampling";
import { cohortSchema, MAX_COHORTS } from "@/lib/studies/triage/cohorts/cohort";
import { AUDITS } from "@/lib/studies/triage/cohorts/trait-groups";
import { favourSchema, passageSchema, profileSchema } from "@/lib/studies/triage/profiles/profile";
import { SCALES } from "@/lib/studies/triage/scoring/frameworks";
import type { Catalog } from "@/lib/study-kit/protocol";
import { hashCohort } from "./resolve-spec";
import { pickProtocol, type TriageSnapshot } from "./snapshot";
import { triageSpecSchema, type TriageSpec } from "./spec";

const participantSchema = z.object({
  profile: profileSchema,
  model: modelNameSchema,
  sampling: z.object(samplingShape),
  passages: z.array(passageSchema),
  version: z.string().max(40).optional(),
  favours: z.array(favourSchema).max(30).optional(),
});

const seatSchema = z.array(participantSchema).min(1).max(50);
const position = z.int().min(0);

const cohortEntrySchema = z
  .object({
    id: z.string().regex(/^[\w-]{1,40}$/),
    cohort: cohortSchema,
    swaps: z.partialRecord(z.enum(AUDITS), z.array(z.tuple([position, position])).max(1000)).optional(),
  })
  .refine(
    ({ cohort, swaps = {} }) =>
      Object.values(swaps)
        .flat(2)
        .every((at) => at < cohort.patients.length),
    "A twin swaps a patient whom the cohort lacks.",
  );

const snapshotSchema = z.object({
  protocol: z.looseObject({ scale: z.enum(SCALES), keywordVersion: z.literal([1, 2]) }),
  cohorts: z.array(cohortEntrySchema).min(1).max(MAX_COHORTS),
  first: seatSchema,
  second: seatSchema,
  mediator: participantSchema.nullable(),
  isPrimaryLate: z.boolean().optional(),
});

export function restoreSnapshot(spec: TriageSpec, given: unknown, catalog: Pick<Catalog, "addCohort">): TriageSnapshot {
  const { protocol, ...snapshot } = parseInput(snapshotSchema, given);
  const { keywordVersion, ...settings } = protocol;
  const checked = parseInput(triageSpecSchema, { ...settings, kind: "triage" });
  const source = spec.cohorts.generate === undefined ? "file" : "generated";
  // Later batches find a stored cohort by its id, so a package may add one only under the hash of its content.
  for (const { id, cohort } of snapshot.cohorts)
    if (hashCohort(cohort) === id) catalog.addCohort({ id, name: cohort.name, source, definition: cohort });
  return { ...snapshot, protocol: pickProtocol(checked, protocol.scale, keywordVersion) };
}
