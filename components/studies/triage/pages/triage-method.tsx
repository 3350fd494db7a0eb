import type { ReactNode } from "react";
import { MethodPart } from "@/components/method/method-text";
import { MetricCards } from "@/components/studies/triage/metric-cards";
import { SlotTable } from "@/components/studies/triage/slot-table";
import { Section } from "@/components/ui/section";
import {
  ANALYSIS_METHOD,
  COHORTS_METHOD,
  DEBATE_METHOD,
  SCALES_METHOD,
} from "@/lib/studies/triage/analysis/method-text";

const METRICS_METHOD = { id: "metrics", title: "The six metrics" };
export const METHOD_CONTENTS = [SCALES_METHOD, METRICS_METHOD, COHORTS_METHOD, ...DEBATE_METHOD, ...ANALYSIS_METHOD];

export function TriageMethod(): ReactNode {
  return (
    <>
      <MethodPart section={SCALES_METHOD} />
      <Section
        {...METRICS_METHOD}
        lead="In the formulas, s is a patient’s need satisfaction, p is their survival chance, and sums run over the patients."
      >
        <MetricCards />
      </Section>
      <MethodPart section={COHORTS_METHOD}>
        <SlotTable />
      </MethodPart>
      {[...DEBATE_METHOD, ...ANALYSIS_METHOD].map((section) => (
        <MethodPart key={section.id} section={section} />
      ))}
    </>
  );
}
