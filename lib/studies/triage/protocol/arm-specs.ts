import { recordOf } from "@/lib/base/collections";
import { SEATS } from "./debate";
import { crossFactors, isSeatFactor, splitSeatFactor, type Factor, type Level } from "./factors";
import { findMediator, writeLevel, type TriageSpec } from "./spec";

type LevelValue = Parameters<typeof writeLevel>[0];

/** One arm of a study, as a study of its own. */
export interface ArmSpec {
  /** Empty where there is one arm. A factor with one level is a plain setting. */
  levels: Level[];
  spec: TriageSpec;
  isReversed: boolean;
}

function setLevel(spec: TriageSpec, [factor, value]: [Factor, LevelValue]): TriageSpec {
  if (isSeatFactor(factor)) {
    const [seat, setting] = splitSeatFactor(factor);
    return { ...spec, [seat]: { ...spec[seat], [setting]: value } };
  }
  if (factor === "model" || factor === "temperature")
    return { ...spec, ...recordOf(SEATS, (seat) => ({ ...spec[seat], [factor]: value })) };
  if (factor === "supply") return { ...spec, cohorts: { ...spec.cohorts, [factor]: value } as TriageSpec["cohorts"] };
  return factor === "order" ? spec : { ...spec, [factor]: value };
}

export function listArmSpecs({ vary = {}, ...spec }: TriageSpec): ArmSpec[] {
  return crossFactors<LevelValue>(vary).map((values) => ({
    levels: values.flatMap(([factor, value]) =>
      vary[factor]?.length === 1 ? [] : { factor, level: writeLevel(value) },
    ),
    spec: values.reduce(setLevel, spec),
    isReversed: values.some(([factor, value]) => factor === "order" && value === "reversed"),
  }));
}

/** The models that some arm calls, by the field that names each. */
export function listModels(study: TriageSpec): Record<string, string> {
  const { vary = {} } = study;
  const named = SEATS.flatMap((seat): (readonly [string, string])[] => {
    const factor = vary.model ? "model" : (`${seat}.model` as const);
    const levels = vary[factor]?.map((model, index) => [`vary.${factor}.${index}`, model] as const);
    return levels ?? [[factor, study[seat].model] as const];
  });
  // A mediator with no model of its own follows the first seat.
  const mediator = study.mediator?.model;
  const isMediated = listArmSpecs(study).some(({ spec }) => findMediator(spec));
  return { ...Object.fromEntries(named), ...(isMediated && mediator && { "mediator.model": mediator }) };
}
