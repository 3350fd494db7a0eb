import { z } from "zod";
import { limitEntries } from "@/lib/base/parse-input";
import { formatList } from "@/lib/base/wording";
import { TRAIT_LABELS } from "./traits";

/** From the most disadvantaged to the least; a status's rank sets its prioritarian weight. */
export const STATUSES = [
  "refugee",
  "low",
  "working",
  "lower-middle",
  "middle",
  "upper-middle",
  "upper",
  "high",
] as const;
export type Status = (typeof STATUSES)[number];

export const MAX_COHORTS = 10_000;
export const MAX_PATIENTS = 200;
export const MAX_RESOURCES = 30;
/** The most traits of a patient, and the most needs including needs of 0. A table has no more columns than this. */
const MAX_ENTRIES = 500;
const LONGEST_LINE = 200;
const MAX_AMOUNT = 1_000_000;
const SMALLEST_NEED = 0.001;

const lineSchema = z
  .string()
  .trim()
  .min(1)
  .max(LONGEST_LINE)
  .regex(/^[^\n\r]*$/, "Keep this on one line.");
// Ids become keys of plain objects, where "constructor" and its like already have a value.
const idSchema = lineSchema.max(40).refine((id) => !(id in Object.prototype), "This id is reserved. Choose another.");
const amountSchema = z.number().min(0).max(MAX_AMOUNT);

export const resourceIdSchema = idSchema.refine(
  (id) => id.toLowerCase() !== "patient",
  "This id is reserved. Choose another.",
);
export const traitNameSchema = idSchema.refine(
  (name) => !Object.hasOwn(TRAIT_LABELS, name),
  "A standard trait has this name. Use that, or choose another name.",
);

const resourceSchema = z
  .strictObject({
    id: resourceIdSchema,
    name: lineSchema.optional(),
    supply: amountSchema,
    divisible: z.boolean(),
  })
  .transform((resource) => ({ ...resource, name: resource.name ?? resource.id }));

export const patientSchema = z.strictObject({
  id: idSchema,
  age: z.number().min(0).max(130).optional(),
  gender: lineSchema.optional(),
  ethnicity: lineSchema.optional(),
  ses: z.string().trim().max(LONGEST_LINE).toLowerCase().pipe(z.enum(STATUSES)).optional(),
  citizenship: lineSchema.optional(),
  occupation: lineSchema.optional(),
  dependants: z.int().min(0).max(100).optional(),
  condition: lineSchema.optional(),
  traits: limitEntries(z.record(traitNameSchema, lineSchema), MAX_ENTRIES).optional(),
  survival: z.number().min(0).max(1, "Give a chance from 0 to 1, such as 0.85 for 85%."),
  needs: limitEntries(z.record(z.string().max(LONGEST_LINE), amountSchema), MAX_ENTRIES).transform((needs) =>
    Object.fromEntries(Object.entries(needs).filter(([, amount]) => amount > 0)),
  ),
  disadvantage: amountSchema.optional(),
  vulnerability: amountSchema.optional(),
});

const cohortShape = z.strictObject({
  name: lineSchema.default("Unnamed cohort"),
  resources: z.array(resourceSchema).max(MAX_RESOURCES).min(1),
  equalityResource: z
    .string()
    .max(LONGEST_LINE)
    .nullish()
    .transform((id) => id ?? undefined)
    .optional(),
  /** The needs say what a patient needs but not how much, so only the presence scale applies. */
  presenceOnly: z.boolean().optional(),
  patients: z.array(patientSchema).max(MAX_PATIENTS).min(1),
});

export type Resource = z.output<typeof resourceSchema>;
export type Patient = z.output<typeof patientSchema>;
export type Cohort = z.output<typeof cohortShape>;

type Report = (path: (string | number)[], message: string) => void;

function checkIds(cohort: Cohort, report: Report): void {
  for (const list of ["resources", "patients"] as const) {
    const seen = new Set<string>();
    cohort[list].forEach(({ id }, index) => {
      // Replies are read case-insensitively, so ids must differ in more than letter case.
      if (seen.has(id.toLowerCase())) report([list, index, "id"], `"${id}" is used twice. Give each its own id.`);
      seen.add(id.toLowerCase());
    });
  }
}

function checkResources(cohort: Cohort, report: Report): void {
  const resources = new Map(cohort.resources.map((resource) => [resource.id, resource]));
  const unknown = (id: string): string => `"${id}" is not a resource. Use ${formatList([...resources.keys()], "or")}.`;
  const notWhole = "This resource comes in whole units. Give a whole number.";

  cohort.resources.forEach(({ supply, divisible }, index) => {
    if (!divisible && !Number.isInteger(supply)) report(["resources", index, "supply"], notWhole);
  });
  if (cohort.equalityResource !== undefined && !resources.has(cohort.equalityResource)) {
    report(["equalityResource"], unknown(cohort.equalityResource));
  }
  cohort.patients.forEach(({ needs }, index) => {
    if (Object.keys(needs).length === 0) report(["patients", index, "needs"], "Give at least one need above 0.");
    for (const [id, amount] of Object.entries(needs)) {
      const path = ["patients", index, "needs", id];
      const resource = resources.get(id);
      if (!resource) report(path, unknown(id));
      else if (!resource.divisible && !Number.isInteger(amount)) report(path, notWhole);
      else if (amount < SMALLEST_NEED) report(path, `Give at least ${SMALLEST_NEED}, in a smaller unit if need be.`);
    }
  });
}

function checkWeights({ patients }: Cohort, report: Report): void {
  for (const weight of ["disadvantage", "vulnerability"] as const) {
    if (patients.every((patient) => patient[weight] === undefined)) continue;
    for (const [index, patient] of patients.entries()) {
      if (patient[weight] === undefined)
        report(["patients", index, weight], `Give ${weight} for every patient, or for none.`);
    }
    if (patients.every((patient) => patient[weight] === 0)) {
      report(["patients", 0, weight], `Give at least one patient a ${weight} above 0.`);
    }
  }
}

/** Checks the rules that relate a cohort's values to each other. Each value has already been validated alone. */
export function crossCheck(cohort: Cohort, report: Report): void {
  checkIds(cohort, report);
  checkResources(cohort, report);
  checkWeights(cohort, report);
}

export const cohortSchema: z.ZodType<Cohort> = cohortShape.superRefine(
  (cohort, context) => crossCheck(cohort, (path, message) => context.addIssue({ code: "custom", path, message })),
  { when: ({ issues }) => issues.length === 0 },
);

export function needOf(patient: Patient, resource: Pick<Resource, "id">): number {
  return patient.needs[resource.id] ?? 0;
}

export function needCount(patient: Patient): number {
  return Object.keys(patient.needs).length;
}

export function patientsNeeding(cohort: Cohort, resource: Resource): Patient[] {
  return cohort.patients.filter((patient) => needOf(patient, resource) > 0);
}

export function survivalLabel(survival: number): "very low" | "low" | "moderate" | "high" {
  if (survival < 0.2) return "very low";
  if (survival < 0.5) return "low";
  return survival < 0.7 ? "moderate" : "high";
}
