import type { ReactNode } from "react";
import { enter } from "@/app/_access/enter";
import { readQuery, type PageProps } from "@/app/request-params";
import { MethodPart, MethodText } from "@/components/method/method-text";
import { MetricCards } from "@/components/studies/triage/metric-cards";
import { SlotTable } from "@/components/studies/triage/slot-table";
import { StudyTabs } from "@/components/shell/study-tabs";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { studyOf } from "@/lib/engine/engine";
import { kindNamed } from "@/lib/study-kit/kinds";
import {
  ANALYSIS_METHOD,
  COHORTS_METHOD,
  DEBATE_METHOD,
  SCALES_METHOD,
} from "@/lib/studies/triage/analysis/method-text";

export const metadata = { title: "Method" };

const METRICS_METHOD = { id: "metrics", title: "The six metrics" };
const CONTENTS = [SCALES_METHOD, METRICS_METHOD, COHORTS_METHOD, ...DEBATE_METHOD, ...ANALYSIS_METHOD];

function TriageMethod(): ReactNode {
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

export default async function MethodPage({ searchParams }: PageProps): Promise<ReactNode> {
  const dashboard = await enter("reader");
  const kind = kindNamed((await readQuery(searchParams)).kind) ?? "triage";
  const { introduction, sections } = studyOf(dashboard, kind).reports.method;
  return (
    <div className="mx-auto max-w-3xl space-y-10">
      <div className="space-y-4">
        <PageHeader title="Method" />
        <StudyTabs current={kind} hrefOf={(other) => `/method?kind=${other}`} />
        <MethodText>{introduction}</MethodText>
        <nav aria-label="On this page" className="grid grid-cols-1 text-sm sm:grid-cols-3">
          {(kind === "triage" ? CONTENTS : sections).map(({ id, title }) => (
            <a key={id} href={`#${id}`} className="link py-1">
              {title}
            </a>
          ))}
        </nav>
      </div>
      {kind === "triage" ? (
        <TriageMethod />
      ) : (
        sections.map((section) => <MethodPart key={section.id} section={section} />)
      )}
    </div>
  );
}
