import { authorisePage } from "@/app/_access/page-guards";
import { listModelsAction } from "@/app/actions";
import { describeSharingAction } from "@/app/cohorts/actions";
import type { PageProps } from "@/app/request-params";
import { nameForPage } from "@/app/segment-name";
import type { ProfileFormSources } from "@/components/studies/triage/profile/profile-form";
import type { TrialSources } from "@/components/studies/triage/profile/trial-panel";
import { loadCollectionList } from "@/lib/studies/triage/queries/collection-list";
import { loadProfile, type StoredProfile } from "@/lib/studies/triage/queries/profile-list";
import { listTrialCohorts } from "@/lib/studies/triage/queries/trial-turn";
import { saveProfileAction, showPromptAction, tryTurnAction } from "./actions";

export async function findRequestedProfile({ params }: PageProps<"name">): Promise<StoredProfile | null> {
  return loadProfile((await authorisePage("reader")).db, nameForPage((await params).name));
}

export async function trialSources(): Promise<TrialSources> {
  const { db, models } = await authorisePage("reader");
  return {
    cohorts: await listTrialCohorts(db),
    providers: models.statuses(),
    listModels: listModelsAction,
    describeSharing: describeSharingAction,
    showPrompt: showPromptAction,
    tryTurn: tryTurnAction,
  };
}

export async function formSources(): Promise<ProfileFormSources> {
  const collections = await loadCollectionList((await authorisePage("reader")).db);
  return {
    collections: collections.map(({ name, isPrimer, documents }) => ({ name, isPrimer, texts: documents.length })),
    save: saveProfileAction,
    trial: await trialSources(),
  };
}
