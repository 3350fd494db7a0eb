import type { ReactNode } from "react";
import { OnThisPage } from "@/components/transcript/run-navigation";
import type { Stage } from "@/lib/studies/triage/transcript/stages";

export function DebateNavigation({ stages, metricsHref }: { stages: Stage[]; metricsHref?: string }): ReactNode {
  const places = stages.map(({ id, title }) => [id, title.split(":")[0] ?? ""]);
  return (
    <OnThisPage
      places={[["patients", "Patients"], ...places]}
      further={metricsHref ? { label: "The six metrics →", href: metricsHref } : undefined}
    />
  );
}
