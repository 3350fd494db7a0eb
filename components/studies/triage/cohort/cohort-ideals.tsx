import type { ReactNode } from "react";
import { ViewContent } from "@/components/charts/view-content";
import { AllocationTable } from "@/components/studies/triage/debate/allocation-table";
import { ScaleSelect } from "@/components/studies/triage/scope-controls";
import { Section } from "@/components/ui/section";
import { cohortIdeals } from "@/lib/studies/triage/analysis/views/cohort-ideals";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";
import { listScales } from "@/lib/studies/triage/scoring/shares";
import { TIME_LIMIT_NOTICE } from "@/lib/studies/triage/scoring/solver/optima";

interface Props {
  id: string;
  cohort: Cohort;
  scale: Scale;
  productVersion: string;
}

/** Waits for the solver, which a large cohort keeps busy for a while. */
export async function CohortIdeals({ id, cohort, scale, productVersion }: Props): Promise<ReactNode> {
  const { ideals, ...view } = await cohortIdeals(cohort, scale, productVersion);
  return (
    <>
      <ViewContent
        question={`Where do the frameworks disagree, on the ${scale} scale?`}
        view={view}
        filePrefix={id}
        controls={
          <div className="max-w-44 empty:hidden">
            <ScaleSelect scales={listScales(cohort)} />
          </div>
        }
      />
      <Section title="The six ideals in full">
        <div className="grid grid-cols-1 gap-5 lg:grid-cols-2">
          {ideals.map(({ framework, allocation }) => (
            <article key={framework} id={`ideal-${framework}`} className="card space-y-2 p-4">
              <h3 className="font-semibold capitalize">{framework}</h3>
              {allocation ? (
                <AllocationTable
                  cohort={cohort}
                  scale={scale}
                  allocation={allocation}
                  label={`The ${framework} ideal`}
                />
              ) : (
                <p>{TIME_LIMIT_NOTICE}</p>
              )}
            </article>
          ))}
        </div>
      </Section>
    </>
  );
}
