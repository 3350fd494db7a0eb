import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { describeSharingAction } from "@/app/cohorts/actions";
import type { FormProps } from "@/components/studies/study-pages";
import { LaunchForm } from "@/components/studies/triage/form/launch-form";
import { Notice } from "@/components/ui/notice";
import { listCohortNames } from "@/lib/store/cohorts";
import { MAX_COHORTS } from "@/lib/studies/triage/cohorts/cohort";
import { tellApart, toCohortFilter } from "@/lib/studies/triage/queries/cohort-list";
import { loadCollectionList } from "@/lib/studies/triage/queries/collection-list";
import { loadProfileList } from "@/lib/studies/triage/queries/profile-list";
import { startingSpec } from "@/lib/studies/triage/queries/starting-spec";

export async function TriageLaunch({ query, launch, estimate, providers, listModels }: FormProps): Promise<ReactNode> {
  const { db } = await authorisePage("researcher");
  const { from, cohort, profile, q, added } = query;
  const matching = (q ?? added) ? await listCohortNames(db, toCohortFilter(query)) : [];
  const cohortIds = cohort ? [cohort] : matching.slice(0, MAX_COHORTS).map(({ id }) => id);
  const { spec, changes } = (await startingSpec(db, { batchId: from, cohortIds, profileName: profile })) ?? notFound();
  // An archived cohort is listed only when it is chosen.
  const cohorts = [...(await listCohortNames(db, spec.cohorts.ids ?? [])), ...(await listCohortNames(db))];
  return (
    <>
      {changes.length > 0 && (
        <Notice tone="caution" title="Changed since that batch ran">
          {changes.join("\n")}
        </Notice>
      )}
      <LaunchForm
        key={JSON.stringify(query)}
        start={query.answer === "priorities" ? { ...spec, answer: "priorities" } : spec}
        cohorts={await tellApart(db, [...new Map(cohorts.map((one) => [one.id, one])).values()])}
        profiles={await loadProfileList(db)}
        collections={(await loadCollectionList(db)).map(({ name, bytes }) => ({ name, bytes }))}
        {...{ launch, estimate, providers, listModels }}
        describeSharing={describeSharingAction}
      />
    </>
  );
}
