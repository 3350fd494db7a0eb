import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { PAGE_SIZE, readPage, readQuery, type PageProps } from "@/app/request-params";
import { OnlyFor } from "@/components/access/viewer";
import { ArchiveButton, CohortFileMenu } from "@/components/studies/triage/cohort/cohort-controls";
import { SearchBox } from "@/components/transcript/search-box";
import { PlannedDeleteButton } from "@/components/ui/delete-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { TabLinks } from "@/components/ui/tab-links";
import { Table } from "@/components/ui/table";
import { formatCount, pluralise } from "@/lib/base/wording";
import { listCohorts, type StoredCohort } from "@/lib/store/cohorts";
import { cohortSchema } from "@/lib/studies/triage/cohorts/cohort";
import { cohortQueryIn, cohortsHref } from "@/lib/studies/triage/cohorts/cohort-links";
import { describeSource, scarceResources } from "@/lib/studies/triage/cohorts/demand";
import { toCohortFilter } from "@/lib/studies/triage/queries/cohort-list";
import { withQuery } from "@/lib/transcripts/links";
import { archiveCohortsAction, deleteCohortsAction } from "./actions";

function CohortList({ cohorts }: { cohorts: StoredCohort[] }): ReactNode {
  return (
    <Table label="Cohorts" head={["Cohort", "Source", { figure: "Patients" }, "In short supply", "Id"]}>
      {cohorts.map(({ id, name, source, definition }) => {
        const cohort = cohortSchema.parse(definition);
        return (
          <tr key={id}>
            <th scope="row" className="min-w-48">
              <Link href={`/cohorts/${id}`} className="link">
                <bdi>{name}</bdi>
              </Link>
            </th>
            <td>{describeSource(source)}</td>
            <td className="figure">{cohort.patients.length}</td>
            <td className="min-w-64">
              {scarceResources(cohort)
                .map((resource) => resource.name)
                .join(", ") || "Nothing"}
            </td>
            <td className="font-mono text-xs whitespace-nowrap text-muted">{id}</td>
          </tr>
        );
      })}
    </Table>
  );
}

export const metadata = { title: "Cohorts" };

export default async function CohortsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const asked = await readQuery(searchParams);
  const query = cohortQueryIn(asked);
  const filter = toCohortFilter(query);
  const { page, ...range } = readPage(asked.page);
  const { cohorts, total } = await listCohorts((await authorisePage("reader")).db, filter, range);
  const isArchive = filter.archived === true;
  const isNarrowed = Boolean(query.q ?? query.added);
  const all = total === 1 ? "" : ` all ${formatCount(total)}`;
  return (
    <>
      <PageHeader
        title="Cohorts"
        actions={
          <OnlyFor role="researcher">
            <Link href="/cohorts/new" className="button">
              New cohort
            </Link>
            <Link href="/cohorts/import" className="button button-primary">
              Import patients
            </Link>
          </OnlyFor>
        }
      >
        A cohort is a group of patients and the resources that they compete for. Bring your own, or use again those that
        a batch generated.
      </PageHeader>
      <TabLinks
        label="Which cohorts"
        tabs={[
          { label: "In use", href: cohortsHref({ ...query, archived: undefined }), isCurrent: !isArchive },
          { label: "Archived", href: cohortsHref({ ...query, archived: "yes" }), isCurrent: isArchive },
        ]}
      />
      <div className="flex flex-wrap items-end gap-x-4 gap-y-3">
        <div role="search">
          <SearchBox label="Find a cohort by name" />
        </div>
        <p role="status" className="py-2 text-sm text-muted">
          {pluralise(total, "cohort")}
          {query.added && ", added together"}
        </p>
        {isNarrowed && (
          <Link href={cohortsHref({ archived: query.archived })} className="link py-2 text-sm">
            Show all
          </Link>
        )}
        {total > 0 && (
          <div className="flex flex-wrap gap-2 sm:ml-auto">
            {isNarrowed && (
              <OnlyFor role="researcher">
                <Link href={withQuery("/batches/new", query)} className="button">
                  Use{all} in a batch
                </Link>
              </OnlyFor>
            )}
            <CohortFileMenu label={`Export${all}`} path="/cohorts/export" query={query} />
            {isNarrowed && (
              <OnlyFor role="researcher">
                <ArchiveButton selection={query} isArchived={isArchive} suffix={all} archive={archiveCohortsAction} />
                <PlannedDeleteButton
                  name={cohorts[0]?.name ?? ""}
                  label={all ? `Delete${all}` : undefined}
                  then="/cohorts"
                  remove={deleteCohortsAction.bind(null, query)}
                />
              </OnlyFor>
            )}
          </div>
        )}
      </div>
      {cohorts.length > 0 ? (
        <CohortList cohorts={cohorts} />
      ) : (
        <EmptyState title={isNarrowed ? "No cohort here matches" : "No cohorts here"}>
          An archived cohort is kept, with its debates, and is no longer offered for new batches.
        </EmptyState>
      )}
      <Pager
        page={page}
        pageSize={PAGE_SIZE}
        total={total}
        hrefOf={(number) => cohortsHref({ ...query, page: String(number) })}
      />
    </>
  );
}
