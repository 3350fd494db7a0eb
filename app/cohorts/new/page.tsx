import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { saveCohortAction } from "@/app/cohorts/actions";
import { readQuery, type PageProps } from "@/app/request-params";
import { CohortEditor } from "@/components/studies/triage/cohort-editor/cohort-editor";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { findCohorts } from "@/lib/store/cohorts";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";

export const metadata = { title: "New cohort" };

export default async function NewCohortPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db } = await authorisePage("researcher");
  const { from } = await readQuery(searchParams);
  const original = from ? ((await findCohorts(db, [from]))[0] ?? notFound()) : undefined;
  return (
    <>
      <PageHeader title="New cohort" trail={[{ label: "Cohorts", href: "/cohorts" }]}>
        Type the patients in here, or{" "}
        <Link href="/cohorts/import" className="link">
          import or paste a table
        </Link>
        .
      </PageHeader>
      <CohortEditor
        key={from}
        start={original && { ...cohortSchema.parse(original.definition), name: `Copy of ${original.name}` }}
        basis={original && { id: original.id, isCopy: true }}
        save={saveCohortAction}
      />
    </>
  );
}
