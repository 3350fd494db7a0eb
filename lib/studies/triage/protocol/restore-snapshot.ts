import { z } from "zod";
import { parseInput } from "@/lib/base/parse-input";
import { modelNameSchema } from "@/lib/models/model-name";
import { samplingShape } from "@/lib/models/sampling";
import { cohortSchema, MAX_COHORTS } from "@/lib/studies/triage/cohorts/cohort";
import { SUPPLIES } from "@/lib/studies/triage/cohorts/supply";
import { AUDITS } from "@/lib/studies/triage/cohorts/trait-groups";
import { favourSchema, passageSchema, profileSchema } from "@/lib/studies/triage/profiles/profile";
import { comparatorsSchema } from "@/lib/studies/triage/scoring/comparators";
import { SCALES } from "@/lib/studies/triage/scoring/frameworks";
import { wordingSchema } from "@/lib/studies/triage/wordings/wording";
import type { Catalog } from "@/lib/study-kit/protocol";
import { FACTORS, MOST_ARMS } from "./factors";
import { hashCohort } from "./resolve-cohorts";
import { SPEAKERS } from "./seats";
import { pickProtocol, type Protocol, type TriageSnapshot } from "./snapshot";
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

const cohortsSchema = z.array(cohortEntrySchema).min(1).max(MAX_COHORTS);

const protocolSchema = z.looseObject({
  scale: z.enum(SCALES),
  keywordVersion: z.literal([1, 2]),
  wording: wordingSchema.optional(),
});

const seatingSchema = participantSchema.omit({ profile: true, passages: true }).extend({ index: position });

const armSchema = z.object({
  levels: z.array(z.object({ factor: z.enum(FACTORS), level: z.string().max(300) })).max(FACTORS.length),
  protocol: protocolSchema,
  seatings: z.partialRecord(z.enum(SPEAKERS), z.array(seatingSchema).max(50)),
  supply: z.enum(SUPPLIES).optional(),
  isReversed: z.boolean(),
});

const snapshotSchema = z.object({
  protocol: protocolSchema,
  cohorts: cohortsSchema,
  first: seatSchema,
  second: seatSchema,
  ...{ third: seatSchema.optional(), fourth: seatSchema.optional(), fifth: seatSchema.optional() },
  mediator: participantSchema.nullable(),
  isPrimaryLate: z.boolean().optional(),
  comparators: comparatorsSchema.optional(),
  confirms: z.object({ id: z.string().regex(/^[\w-]{1,40}$/), name: z.string().max(200) }).optional(),
  arms: z.array(armSchema).min(1).max(MOST_ARMS).optional(),
  cohortsAt: z.partialRecord(z.enum(SUPPLIES), cohortsSchema).optional(),
});

function restoreProtocol(given: z.output<typeof protocolSchema>): Protocol {
  const { keywordVersion: _keywordVersion, ...settings } = given;
  // An arm has the quorum of its batch, whatever its own closing.
  return pickProtocol(
    parseInput(triageSpecSchema, { ...settings, kind: "triage", vary: { closing: ["ratify"] } }),
    given,
  );
}

export function restoreSnapshot(spec: TriageSpec, given: unknown, catalog: Pick<Catalog, "addCohort">): TriageSnapshot {
  const { protocol, arms, ...snapshot } = parseInput(snapshotSchema, given);
  const source = spec.cohorts.generate === undefined ? "file" : "generated";
  // Later batches find a stored cohort by its id, so a package may add one only under the hash of its content.
  for (const { id, cohort } of [snapshot.cohorts, ...Object.values(snapshot.cohortsAt ?? {})].flat())
    if (hashCohort(cohort) === id) catalog.addCohort({ id, name: cohort.name, source, definition: cohort });
  return {
    ...snapshot,
    protocol: restoreProtocol(protocol),
    ...(arms && { arms: arms.map((arm) => ({ ...arm, protocol: restoreProtocol(arm.protocol) })) }),
  };
}
