import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { enter } from "@/app/_access/enter";
import { estimateAction, launchAction, listModelsAction } from "@/app/actions";
import { readQuery, type PageProps } from "@/app/request-params";
import { CommonsForm } from "@/components/studies/commons/commons-form";
import { StudyTabs } from "@/components/shell/study-tabs";
import { PageHeader } from "@/components/ui/page-header";
import { VeilForm } from "@/components/studies/veil/veil-form";
import { commonsSpecSchema } from "@/lib/studies/commons/spec";
import { findBatch, loadLatestSpec } from "@/lib/store/batches";
import { kindNamed, type Kind } from "@/lib/study-kit/kinds";
import { veilSpecSchema } from "@/lib/studies/veil/spec";
import { TriageLaunch } from "./triage-launch";

export const metadata = { title: "New batch" };

const LEADS: Record<Kind, string> = {
  triage: "Every first profile debates every second profile on every cohort.",
  veil: "Groups of agents choose a principle for sharing income, without knowing which class they will be in.",
  commons: "One agent writes policies for a commons game, and another tries to improve how it does so.",
};

export default async function NewBatchPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db, models } = await enter("researcher");
  const query = await readQuery(searchParams);
  const earlier = query.from ? ((await findBatch(db, query.from)) ?? notFound()) : null;
  const kind = kindNamed(earlier?.kind ?? query.kind) ?? "triage";
  const start = earlier && kind !== "triage" ? await loadLatestSpec(db, earlier.id) : { kind };
  const shared = {
    providers: models.statuses(),
    launch: launchAction,
    estimate: estimateAction,
    listModels: listModelsAction,
  };
  return (
    <>
      <PageHeader title="New batch">{LEADS[kind]} Nothing runs until you launch.</PageHeader>
      <StudyTabs current={kind} hrefOf={(other) => `/batches/new?kind=${other}`} />
      {kind === "triage" && <TriageLaunch query={query} />}
      {kind === "veil" && <VeilForm key={query.from} start={veilSpecSchema.parse(start)} {...shared} />}
      {kind === "commons" && <CommonsForm key={query.from} start={commonsSpecSchema.parse(start)} {...shared} />}
    </>
  );
}
