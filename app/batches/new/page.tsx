import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { estimateAction, launchAction, listModelsAction } from "@/app/actions";
import { readQuery, type PageProps } from "@/app/request-params";
import { StudyTabs } from "@/components/shell/study-tabs";
import { findPages } from "@/components/studies/registry";
import { PageHeader } from "@/components/ui/page-header";
import { findBatch, loadLatestSpec } from "@/lib/store/batches";
import { findNames } from "@/lib/studies/registry";

export const metadata = { title: "New batch" };

export default async function NewBatchPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db, models } = await authorisePage("researcher");
  const query = await readQuery(searchParams);
  const earlier = query.from ? ((await findBatch(db, query.from)) ?? notFound()) : null;
  const { kind } = findNames(earlier?.kind ?? query.kind);
  const { lead, Form } = findPages(kind);
  return (
    <>
      <PageHeader title="New batch">{lead} Nothing runs until you launch.</PageHeader>
      <StudyTabs current={kind} hrefOf={(other) => `/batches/new?kind=${other.kind}`} />
      <Form
        query={query}
        start={earlier ? await loadLatestSpec(db, earlier.id) : { kind }}
        providers={models.statuses()}
        launch={launchAction}
        estimate={estimateAction}
        listModels={listModelsAction}
      />
    </>
  );
}
