import type { ReactNode } from "react";
import { MethodText } from "@/components/method/method-text";
import { METRIC_METHODS } from "@/lib/studies/triage/analysis/metric-methods";
import { FRAMEWORKS, METRICS } from "@/lib/studies/triage/scoring/frameworks";

export function MetricCards(): ReactNode {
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
