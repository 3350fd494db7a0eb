import type { Highs } from "highs";
import {
  needCount,
  needOf,
  patientsNeeding,
  type Cohort,
  type Patient,
  type Resource,
} from "@/lib/studies/triage/cohorts/cohort";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import type { Weigh } from "@/lib/studies/triage/scoring/weights";

export const SLACK = 1e-7;
/** A search ends as soon as it is proven to be within this share of the optimum. */
const SEARCH_GAP = 0.005;

/** One variable: an amount on the dose scale, and whether any is given on the presence scale. */
interface Claim {
  variable: string;
  patient: Patient;
  resource: Resource;
  most: number;
}

export interface Point {
  objective: number;
  valueOf(variable: string): number;
}

export type Solution = Point | "infeasible" | "time-limit";

const SETTINGS = {
  output_flag: false,
  mip_abs_gap: SLACK,
  mip_feasibility_tolerance: 1e-9,
  primal_feasibility_tolerance: 1e-9,
};

/** The feasible allocations of a cohort as a mixed-integer program. The variable `lowest` is at most every satisfaction. */
export class AllocationProgram {
  readonly claims: Claim[];

  constructor(
    private readonly highs: Highs,
    readonly cohort: Cohort,
    readonly scale: Scale,
    private readonly seconds: number,
  ) {
    this.claims = cohort.resources.flatMap((resource, column) =>
      patientsNeeding(cohort, resource).map((patient, row) => ({
        variable: `x${column}_${row}`,
        patient,
        resource,
        most: scale === "dose" ? needOf(patient, resource) : 1,
      })),
    );
  }

  /** Σ weight·satisfaction, as an expression. */
  weightedSum(weigh: Weigh): string {
    const terms = this.claims
      .filter(({ patient }) => weigh(patient) > 0)
      .map(({ patient, most, variable }) => `${weigh(patient) / most / needCount(patient)} ${variable}`);
    return terms.join("\n + ") || "0 lowest";
  }

  computeSatisfaction(patient: Patient): string {
    return this.weightedSum((other) => (other === patient ? 1 : 0));
  }

  maximise(objective: string, conditions: string[] = []): Solution {
    const solution = this.highs.solve(this.text(objective, conditions), {
      ...SETTINGS,
      time_limit: this.seconds,
      mip_rel_gap: 0,
    });
    if (solution.Status === "Infeasible") return "infeasible";
    // The best solution found by the time limit is not a proven optimum, so it is discarded.
    if (solution.Status === "Time limit reached") return "time-limit";
    if (solution.Status !== "Optimal")
      throw new Error(`The solver failed on ${this.cohort.name} (${solution.Status}).`);
    return { objective: solution.ObjectiveValue, valueOf: (variable) => solution.Columns[variable]?.Primal ?? 0 };
  }

  /** The best solution found without branching. There is no time limit, so it is the same on every machine. */
  search(objective: string, conditions: string[] = []): Point {
    // `solve` gives no values when it stops at a limit of nodes.
    return this.highs.withModel({ format: "lp", data: this.text(objective, conditions) }, (model) => {
      model.options.set({ ...SETTINGS, mip_rel_gap: SEARCH_GAP, mip_max_nodes: 1 });
      model.run();
      const { colValue } = model.getSolution();
      const variables = ["lowest", ...this.claims.map(({ variable }) => variable)];
      const values = new Map(variables.map((variable) => [variable, colValue[model.getColByName(variable)]]));
      return { objective: model.getObjectiveValue(), valueOf: (variable: string) => values.get(variable) ?? 0 };
    });
  }

  private text(objective: string, conditions: string[]): string {
    const { cohort, claims } = this;
    const floors = cohort.patients.map((patient) => `${this.computeSatisfaction(patient)} - lowest >= 0`);
    const supplies = cohort.resources.flatMap((resource) => {
      const variables = claims.filter((claim) => claim.resource === resource).map(({ variable }) => variable);
      // On the presence scale any amount counts, so a divisible supply can serve everyone and needs no constraint.
      const stretches = this.scale === "presence" && resource.divisible && resource.supply > 0;
      return stretches || variables.length === 0 ? [] : [`${variables.join("\n + ")} <= ${resource.supply}`];
    });
    return [
      `Maximize\n objective: ${objective}`,
      "Subject To",
      ...[...floors, ...supplies, ...conditions].map((constraint, index) => ` c${index}: ${constraint}`),
      "Bounds\n 0 <= lowest <= 1",
      ...claims.map(({ variable, most }) => ` 0 <= ${variable} <= ${most}`),
      "General",
      ...claims.filter(({ resource }) => !resource.divisible).map(({ variable }) => ` ${variable}`),
      "End",
    ].join("\n");
  }
}
