import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { describeSharingAction } from "@/app/cohorts/actions";
import { planAction } from "@/app/debates/actions";
import type { FormProps } from "@/components/studies/study-pages";
import { LaunchForm } from "@/components/studies/triage/form/launch-form";
import { Notice } from "@/components/ui/notice";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import { listBatches } from "@/lib/store/batches";
import { listCohortNames } from "@/lib/store/cohorts";
import { MAX_COHORTS } from "@/lib/studies/triage/cohorts/cohort";
import { tellApart, toCohortFilter } from "@/lib/studies/triage/queries/cohort-list";
import { loadCollectionList } from "@/lib/studies/triage/queries/collection-list";
import { loadProfileList } from "@/lib/studies/triage/queries/profile-list";
import { startingSpec, toConfirmation, withNewCohorts } from "@/lib/studies/triage/queries/starting-spec";
import { loadWordingList } from "@/lib/studies/triage/queries/wordings";

export async function TriageLaunch({ query, launch, estimate, providers, listModels }: FormProps): Promise<ReactNode> {
  const { db } = await authorisePage("researcher");
  const { from, cohort, profile, q, added } = query;
  const matching = (q ?? added) ? await listCohortNames(db, toCohortFilter(query)) : [];
  const cohortIds = cohort ? [cohort] : matching.slice(0, MAX_COHORTS).map(({ id }) => id);
  const start = (await startingSpec(db, { batchId: from, cohortIds, profileName: profile })) ?? notFound();
  const { changes } = start;
  // A batch that is planned from a pilot leaves out the pilot's cohorts, whose results have been seen.
  const renew = query.confirm ? toConfirmation : query.plan ? withNewCohorts : null;
  const spec = from && renew ? await renew(db, from, start.spec) : start.spec;
  const earlier = (await listBatches(db, {}, { kind: "triage" })).filter(({ doneRuns }) => doneRuns >= FEWEST_UNITS);
  // An archived cohort is listed only when it is chosen.
  const cohorts = [...(await listCohortNames(db, spec.cohorts.ids ?? [])), ...(await listCohortNames(db))];
  return (
    <>
      {changes.length > 0 && (
        <Notice tone="caution" title="Changed since that batch ran">
          {changes.join("\n")}
        </Notice>
      )}
      {spec.confirms && (
        <Notice title="A confirmation on new cohorts">
          The design and the primary outcome stay as they were. Choose how many cohorts, and launch.
        </Notice>
      )}
      <LaunchForm
        key={JSON.stringify(query)}
        start={query.answer === "priorities" ? { ...spec, answer: "priorities" } : spec}
        cohorts={await tellApart(db, [...new Map(cohorts.map((one) => [one.id, one])).values()])}
        profiles={await loadProfileList(db)}
        collections={(await loadCollectionList(db)).map(({ name, bytes }) => ({ name, bytes }))}
        {...{ launch, estimate, providers, listModels }}
        wordings={(await loadWordingList(db)).map(({ name }) => name)}
        isPrimaryFixed={Boolean(spec.confirms && start.spec.primary)}
        earlierBatches={earlier.map(({ id, name }) => ({ value: id, label: `${name} (${id})` }))}
        planFrom={(query.plan ?? query.confirm) && earlier.some(({ id }) => id === from) ? (from ?? "") : ""}
        plan={planAction}
        describeSharing={describeSharingAction}
      />
    </>
  );
}
