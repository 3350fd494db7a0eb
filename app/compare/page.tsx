import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { readQuery, type PageProps } from "@/app/request-params";
import { WorkingNotice } from "@/components/batch/working-notice";
import { ViewContent } from "@/components/charts/view-content";
import { ScaleSelect } from "@/components/studies/triage/scope-controls";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { QuerySelect } from "@/components/ui/query-select";
import { listBatches, type Batch } from "@/lib/store/batches";
import { COMPARED_LETTERS, loadComparison } from "@/lib/studies/triage/queries/triage-comparison";

const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];

interface Props {
  batches: Batch[];
  query: Record<string, string | undefined>;
  letters: readonly string[];
  children: ReactNode;
}

/** A select for each chosen batch, plus an empty select for adding another. */
function BatchPicker({ batches, query, letters, children }: Props): ReactNode {
  const choices = batches.map(({ id, name }) => ({ value: id, label: `${name} (${id})` }));
  const shown = letters.slice(0, Math.max(2, letters.findLastIndex((letter) => query[letter]) + 2));
  return (
    <div className="grid grid-cols-1 gap-3 sm:grid-cols-2 lg:grid-cols-4 print:hidden">
      {shown.map((letter, index) => (
        <QuerySelect key={letter} name={letter} label={`${ORDINALS[index]} batch`} anyLabel="None" choices={choices} />
      ))}
      {children}
    </div>
  );
}

export const metadata = { title: "Compare batches" };

export default async function ComparePage({ searchParams }: PageProps): Promise<ReactNode> {
  const dashboard = await authorisePage("reader");
  const query = await readQuery(searchParams);
  const all = (await listBatches(dashboard.db)).filter(({ kind }) => kind === "triage");
  const { batches, scale, scales } = await loadComparison(dashboard, all, query);
  const { answer, isCurrent } =
    batches.length < 2
      ? { isCurrent: true, answer: undefined }
      : await dashboard.analyst.askAllowingStale("comparison", batches, { scale });
  return (
    <>
      <PageHeader title="Compare batches" trail={[{ label: "Batches", href: "/batches" }]}>
        Each batch is set against the first, paired by the cohorts that they share. Use “Run again” and change one
        setting, such as the model or the closing, to get a fair pair.
      </PageHeader>
      <BatchPicker batches={all} query={query} letters={COMPARED_LETTERS}>
        <ScaleSelect scales={scales} />
      </BatchPicker>
      {batches.length < 2 && (
        <EmptyState title="Choose two different batches">
          {all.length < 2
            ? "Only batches of triage debates are compared here, and you have fewer than two."
            : "You can add more afterwards."}
        </EmptyState>
      )}
      {!isCurrent && <WorkingNotice hasEarlier={answer !== undefined} isLive={false} />}
      {answer &&
        ("unfinished" in answer ? (
          <EmptyState title="There is not enough data">No debate of “{answer.unfinished}” has finished.</EmptyState>
        ) : (
          <ViewContent view={answer} filePrefix={batches.map(({ id }) => id).join("-")} />
        ))}
    </>
  );
}
