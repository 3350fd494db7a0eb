import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { importCohortsAction } from "@/app/cohorts/actions";
import { CohortFileMenu } from "@/components/studies/triage/cohort/cohort-controls";
import { ImportForm } from "@/components/studies/triage/import/import-form";
import { PageHeader } from "@/components/ui/page-header";
import { listDrawnCohorts } from "@/lib/store/cohorts";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { identifyPatients } from "@/lib/studies/triage/cohorts/patient-identity";

export const metadata = { title: "Import patients" };

export default async function ImportPage(): Promise<ReactNode> {
  const { db } = await authorisePage("researcher");
  const storedDraws = (await listDrawnCohorts(db)).map(({ definition, origin }) =>
    identifyPatients({ cohort: definition as Cohort, origin }),
  );
  return (
    <>
      <PageHeader
        title="Import patients"
        trail={[{ label: "Cohorts", href: "/cohorts" }]}
        actions={<CohortFileMenu label="Template" path="/cohorts/template" />}
      >
        A row for each patient, with a survival chance, and either needs or a condition. The table is read in your
        browser, and only the cohorts that you store leave it.
      </PageHeader>
      <ImportForm store={importCohortsAction} storedDraws={storedDraws} />
    </>
  );
}
