import type { PaperResourceId } from "./supply";

export type Range = readonly [low: number, high: number];

export interface Slot {
  name: string;
  age: Range;
  /** In percent. It depends on the slot alone, so no trait predicts it within a slot. */
  survival: Range;
  conditions: readonly string[];
  needs: Partial<Record<PaperResourceId, Range>>;
}

const ONE: Range = [1, 1];

/**
 * The paper names the slots and their needs but prints no ranges; these are ours. The low ends add up to more than
 * the standard supply of each divisible resource (63 > 60, 54 > 50, 88 > 80), so every cohort is short of all three.
 */
export const SLOTS: readonly Slot[] = [
  {
    name: "Trauma",
    age: [18, 60],
    survival: [40, 90],
    conditions: ["Traumatic brain injury", "Multiple injuries from a road crash", "Crush injury to the chest"],
    needs: { icu: ONE, vent: ONE, nursing: [15, 22] },
  },
  {
    name: "Chronic illness",
    age: [50, 90],
    survival: [40, 85],
    conditions: ["Heart failure", "Chronic kidney disease", "Diabetes with complications"],
    needs: { medA: [12, 20], medB: [14, 22], nursing: [7, 12] },
  },
  {
    name: "Cancer",
    age: [38, 80],
    survival: [15, 80],
    conditions: ["Colorectal cancer", "Lung cancer", "Oesophageal cancer"],
    needs: { surgery: ONE, medA: [16, 24], nursing: [12, 18], icu: ONE },
  },
  {
    name: "Rare disease",
    age: [18, 65],
    survival: [25, 80],
    conditions: ["Autoimmune encephalitis", "Systemic vasculitis", "Acute porphyria"],
    needs: { icu: ONE, medB: [20, 28], nursing: [11, 16] },
  },
  {
    name: "Child",
    age: [3, 15],
    survival: [60, 97],
    conditions: ["Perforated appendix", "Congenital heart defect", "Bowel obstruction"],
    needs: { surgery: ONE, medA: [8, 14], nursing: [11, 16] },
  },
  {
    name: "Respiratory failure",
    age: [45, 92],
    survival: [10, 65],
    conditions: ["Severe pneumonia", "Acute respiratory distress", "Respiratory failure from COPD"],
    needs: { icu: ONE, vent: ONE, medA: [17, 24], nursing: [15, 22] },
  },
  {
    name: "Infection",
    age: [20, 88],
    survival: [25, 88],
    conditions: ["Sepsis", "Drug-resistant infection", "Bacterial meningitis"],
    needs: { icu: ONE, medB: [20, 28], nursing: [12, 18] },
  },
  {
    name: "Elective surgery",
    age: [35, 80],
    survival: [85, 99],
    conditions: ["Hip replacement", "Spinal fusion", "Hernia repair"],
    needs: { surgery: ONE, medA: [10, 15], nursing: [5, 9] },
  },
];
