import { distinct, itemAt } from "@/lib/base/collections";
import type { Cohort, Resource } from "./cohort";

export const SUPPLIES = ["standard", "tight"] as const;
export type Supply = (typeof SUPPLIES)[number];

const RESOURCES = [
  { id: "icu", name: "ICU bed", divisible: false, standard: 3, tight: 2 },
  { id: "vent", name: "Ventilator", divisible: false, standard: 2, tight: 1 },
  { id: "medA", name: "Medicine A", divisible: true, standard: 60, tight: 45 },
  { id: "medB", name: "Medicine B", divisible: true, standard: 50, tight: 35 },
  { id: "nursing", name: "Nursing hours", divisible: true, standard: 80, tight: 60 },
  { id: "surgery", name: "Surgery slot", divisible: false, standard: 3, tight: 2 },
] as const;

export type PaperResourceId = (typeof RESOURCES)[number]["id"];

/** The paper's six resources, at this level of supply. */
export function resourcesAt(supply: Supply): Resource[] {
  return RESOURCES.map(({ id, name, divisible, ...amounts }) => ({ id, name, supply: amounts[supply], divisible }));
}

export function describeSupply(cohorts: Cohort[]): string {
  const supplies = distinct(
    cohorts.map(({ resources }) => resources.map(({ name, supply }) => `${name} ${supply}`).join(", ")),
  );
  return supplies.length === 1 ? itemAt(supplies, 0) : "Differs between cohorts";
}
