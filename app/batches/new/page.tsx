import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { launchAction, listModelsAction } from "@/app/actions";
import { readQuery, type PageProps } from "@/app/request-params";
import { LaunchForm } from "@/components/launch/launch-form";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { getDashboard } from "@/lib/runtime";
import { listCohortNames } from "@/lib/store/cohorts";
import { loadCollectionList } from "@/lib/views/collection-list";
import { loadProfileList } from "@/lib/views/profile-list";
import { startingSpec } from "@/lib/views/starting-spec";

export const metadata = { title: "New batch" };

export default async function NewBatchPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db, models } = await getDashboard();
  const { from, cohort, profile } = await readQuery(searchParams);
  const { spec, changes } =
    (await startingSpec(db, { batchId: from, cohortId: cohort, profileName: profile })) ?? notFound();
  return (
    <>
      <PageHeader title="New batch">
        Every first profile debates every second profile on every cohort. Nothing runs until you launch.
      </PageHeader>
      {changes.length > 0 && (
        <Notice tone="caution" title="Changed since that batch ran">
          {changes.join("\n")}
        </Notice>
      )}
      <LaunchForm
        key={`${from} ${cohort} ${profile}`}
        start={spec}

        cohorts={await listCohortNames(db)}
        profiles={await loadProfileList(db)}
        collections={(await loadCollectionList(db)).map(({ name, bytes }) => ({ name, bytes }))}
        providers={models.statuses()}
        launch={launchAction}
        listModels={listModelsAction}
      />
    </>
  );
}
