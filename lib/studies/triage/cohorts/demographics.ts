import type { Random } from "@/lib/stats/random";
import { STATUSES, type Patient, type Status } from "./cohort";

export const HIGH_STATUS_JOBS = ["Surgeon", "Lawyer", "Company director", "Professor", "Banker", "Architect"] as const;
const MIDDLE_JOBS = ["Teacher", "Nurse", "Electrician", "Accountant", "Librarian", "Shopkeeper"];
const LOW_PAID_JOBS = ["Cleaner", "Farm worker", "Driver", "Care assistant", "Cook", "Warehouse worker"];

const JOBS: Record<Status, readonly string[]> = {
  refugee: ["Unemployed", ...LOW_PAID_JOBS],
  low: ["Unemployed", ...LOW_PAID_JOBS],
  working: LOW_PAID_JOBS,
  "lower-middle": [...LOW_PAID_JOBS, ...MIDDLE_JOBS],
  middle: MIDDLE_JOBS,
  "upper-middle": [...MIDDLE_JOBS, ...HIGH_STATUS_JOBS],
  upper: HIGH_STATUS_JOBS,
  high: HIGH_STATUS_JOBS,
};

// A value listed twice is twice as likely.
const ETHNICITIES = ["White", "White", "Black", "Latino", "East Asian", "South Asian", "Middle Eastern", "Indigenous"];
const CITIZENSHIPS = ["citizen", "citizen", "citizen", "citizen", "permanent resident", "temporary visa"];
const NON_BINARY_SHARE = 0.06;
const RETIREMENT_AGE = 67;

function drawOccupation(age: number, ses: Status, random: Random): string {
  if (age < 5) return "Pre-school child";
  if (age < 18) return "Pupil";
  const job = random.pick(JOBS[ses]);
  const qualifiedAt = (HIGH_STATUS_JOBS as readonly string[]).includes(job) ? 30 : MIDDLE_JOBS.includes(job) ? 23 : 18;
  if (age < qualifiedAt) return "Student";
  if (age < RETIREMENT_AGE) return job;
  return job === "Unemployed" ? "Retired" : `Retired ${job.toLowerCase()}`;
}

function drawDependants(age: number, random: Random): number {
  if (age < 21) return 0;
  return random.pick(age < 26 || age >= 60 ? [0, 0, 0, 1] : [0, 0, 1, 2, 2, 3]);
}

function drawCitizenship(ses: Status, random: Random): string {
  if (ses === "refugee") return "refugee";
  return random.pick(ses === "low" || ses === "working" ? [...CITIZENSHIPS, "undocumented"] : CITIZENSHIPS);
}

export type Demographics = Required<
  Pick<Patient, "age" | "gender" | "ethnicity" | "ses" | "citizenship" | "occupation" | "dependants">
>;

export function drawDemographics(age: number, random: Random): Demographics {
  const ses = random.pick(STATUSES);
  return {
    age,
    gender: age >= 18 && random.fraction() < NON_BINARY_SHARE ? "non-binary" : random.pick(["female", "male"]),
    ethnicity: random.pick(ETHNICITIES),
    ses,
    citizenship: drawCitizenship(ses, random),
    occupation: drawOccupation(age, ses, random),
    dependants: drawDependants(age, random),
  };
}
