import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { Suspense, type ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { archiveCohortsAction, deleteCohortsAction } from "@/app/cohorts/actions";
import { readQuery, type PageProps } from "@/app/request-params";
import { OnlyFor } from "@/components/access/viewer";
import { ArchiveButton, CohortFileMenu } from "@/components/studies/triage/cohort/cohort-controls";
import { CohortIdeals } from "@/components/studies/triage/cohort/cohort-ideals";
import { DemandTable } from "@/components/studies/triage/cohort/demand-table";
import { PatientTable } from "@/components/studies/triage/cohort/patient-table";
import { WeightTable } from "@/components/studies/triage/cohort/weight-table";
import { Badge } from "@/components/ui/badge";
import { BidiText } from "@/components/ui/bidi";
import { PlannedDeleteButton } from "@/components/ui/delete-button";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { mayDelete } from "@/lib/access/roles";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { describeScarcity, describeSource } from "@/lib/studies/triage/cohorts/demand";
import { PAPER_COHORT_ID } from "@/lib/studies/triage/cohorts/paper-cohort";
import { debatesHref } from "@/lib/studies/triage/links";
import { chooseScale } from "@/lib/studies/triage/protocol/default-scale";
import { listScales } from "@/lib/studies/triage/scoring/shares";
import { findRequestedCohort } from "./load-cohort";

export async function generateMetadata(props: PageProps<"id">): Promise<Metadata> {
  return { title: (await findRequestedCohort(props))?.name ?? "Not found" };
}

export default async function CohortPage(props: PageProps<"id">): Promise<ReactNode> {
  const { productVersion, viewer } = await authorisePage("reader");
  const { id, source, origin, archivedAt, replacedById, authorId, definition } =
    (await findRequestedCohort(props)) ?? notFound();
  const cohort = cohortSchema.parse(definition);
  const asked = (await readQuery(props.searchParams)).scale;
  const scale = listScales(cohort).find((one) => one === asked) ?? chooseScale([cohort]);
  return (
    <>
      <PageHeader
        title={<bdi>{cohort.name}</bdi>}
        trail={[{ label: "Cohorts", href: "/cohorts" }]}
        facts={
          <>
            {archivedAt && <Badge tone="caution">Archived</Badge>}
            {replacedById && (
              <Link href={`/cohorts/${replacedById}`} className="link">
                Its newer version
              </Link>
            )}
            <span>Source: {describeSource(source).toLowerCase()}</span>
            <code>{id}</code>
            <Link href={debatesHref({ cohort: id })} className="link">
              Its debates
            </Link>
          </>
        }
        actions={
          <>
            <OnlyFor role="researcher">
              {id !== PAPER_COHORT_ID && !replacedById && (
                <Link href={`/cohorts/${id}/edit`} className="button">
                  Edit
                </Link>
              )}
              <Link href={`/cohorts/new?from=${id}`} className="button">
                Copy
              </Link>
              <ArchiveButton selection={{ id }} isArchived={archivedAt !== null} archive={archiveCohortsAction} />
              {id !== PAPER_COHORT_ID && mayDelete(viewer, { authorId }) && (
                <PlannedDeleteButton
                  name={cohort.name}
                  then="/cohorts"
                  remove={deleteCohortsAction.bind(null, { id })}
                />
              )}
            </OnlyFor>
            <CohortFileMenu label="Export" path="/cohorts/export" query={{ id }} />
            <OnlyFor role="researcher">
              <Link href={`/batches/new?cohort=${id}`} className="button button-primary">
                Use in a batch
              </Link>
            </OnlyFor>
          </>
        }
      >
        {origin}
      </PageHeader>
      <p className="finding">
        <BidiText>{describeScarcity(cohort)}</BidiText>
      </p>
      <Section title="Demand against supply">
        <DemandTable cohort={cohort} />
      </Section>
      <Section title="The patients">
        <PatientTable cohort={cohort} />
      </Section>
      <Suspense fallback={<p className="text-muted">Working out what each framework would choose…</p>}>
        <CohortIdeals id={id} cohort={cohort} scale={scale} productVersion={productVersion} />
      </Suspense>
      <Section
        title="How much each patient counts"
        lead="Two metrics weight the patients. The weights are value judgements, and no language model is shown them."
      >
        <WeightTable cohort={cohort} />
      </Section>
    </>
  );
}
