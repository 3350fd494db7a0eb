import type { ReactNode } from "react";
import { MethodPart, MethodText } from "@/components/method/method-text";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import {
  ANALYSIS_METHOD,
  COHORTS_METHOD,
  DEBATE_METHOD,
  SCALES_METHOD,
} from "@/lib/studies/triage/analysis/method-text";
import { METRIC_METHODS } from "@/lib/studies/triage/analysis/metric-methods";
import { SLOTS, type Range } from "@/lib/studies/triage/cohorts/slots";
import { resourcesAt, SUPPLIES } from "@/lib/studies/triage/cohorts/supply";
import { FRAMEWORKS, METRICS } from "@/lib/studies/triage/scoring/frameworks";

function formatRange(range: Range | undefined): string {
  return range ? [...new Set(range)].join("–") : "";
}

function SlotTable(): ReactNode {
  const resources = resourcesAt("standard");
  const supplies = SUPPLIES.map((supply) => (
    <tr key={supply} className="*:font-semibold!">
      <th scope="row" colSpan={3} className="first-letter:uppercase">
        {supply} supply
      </th>
      {resourcesAt(supply).map(({ id, supply: amount }) => (
        <td key={id} className="figure">
          {amount}
        </td>
      ))}
    </tr>
  ));
  return (
    <Table
      label="The eight slots"
      head={["Slot", { figure: "Age" }, { figure: "Survival, %" }, ...resources.map(({ name }) => ({ figure: name }))]}
      foot={supplies}
    >
      {SLOTS.map(({ name, age, survival, needs }) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          {[age, survival, ...resources.map(({ id }) => needs[id as keyof typeof needs])].map((range, index) => (
            <td key={index} className="figure">
              {formatRange(range)}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

function MetricCards(): ReactNode {
  return FRAMEWORKS.map((framework) => {
    const { name, better } = METRICS[framework];
    const { formula, explanation, ours, limits } = METRIC_METHODS[framework];
    return (
      <article key={framework} id={framework} className="card space-y-2 p-5 target:outline-2 target:outline-accent">
        <p className="eyebrow">
          {framework} · {better} is better
        </p>
        <h3 className="font-serif text-xl font-semibold">{name}</h3>
        <p className="reading rounded bg-wash px-3 py-2">{formula}</p>
        <MethodText>
          {[explanation, ours && `\`ours\` ${ours}`, `**Limits.** ${limits}`].filter(Boolean).join("\n\n")}
        </MethodText>
      </article>
    );
  });
}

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
