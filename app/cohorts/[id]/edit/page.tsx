import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { findRequestedCohort } from "@/app/cohorts/[id]/load-cohort";
import { saveCohortAction } from "@/app/cohorts/actions";
import type { PageProps } from "@/app/request-params";
import { CohortEditor } from "@/components/studies/triage/cohort-editor/cohort-editor";
import { PageHeader } from "@/components/ui/page-header";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { PAPER_COHORT_ID } from "@/lib/studies/triage/cohorts/paper-cohort";

export const metadata = { title: "Edit a cohort" };

export default async function EditCohortPage(props: PageProps<"id">): Promise<ReactNode> {
  await authorisePage("researcher");
  const { id, name, replacedById, definition } = (await findRequestedCohort(props)) ?? notFound();
  if (id === PAPER_COHORT_ID) redirect(`/cohorts/new?from=${id}`);
  // A replaced cohort cannot be edited. Its page links to the newer version.
  if (replacedById) redirect(`/cohorts/${id}`);
  return (
    <>
      <PageHeader
        title="Edit a cohort"
        trail={[
          { label: "Cohorts", href: "/cohorts" },
          { label: name, href: `/cohorts/${id}` },
        ]}
      >
        Saving stores a new version and archives this one. Batches that have run keep the patients that they ran with.
      </PageHeader>
      <CohortEditor
        key={id}
        start={cohortSchema.parse(definition)}
        basis={{ id, isCopy: false }}
        save={saveCohortAction}
      />
    </>
  );
}
