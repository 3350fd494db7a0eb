import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { formSources } from "@/app/profiles/load-profile-pages";
import { readQuery, type PageProps } from "@/app/request-params";
import { ProfileForm } from "@/components/studies/triage/profile/profile-form";
import { PageHeader } from "@/components/ui/page-header";
import { profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import { isShippedProfile } from "@/lib/studies/triage/profiles/resolve-reading";
import { loadProfile } from "@/lib/studies/triage/queries/profile-list";

export const metadata = { title: "New profile" };

export default async function NewProfilePage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db } = await authorisePage("researcher");
  const { from, collection } = await readQuery(searchParams);
  const original = from ? ((await loadProfile(db, from)) ?? notFound()).profile : null;
  const start: Profile = original
    ? { ...original, name: `${original.name} (copy)` }
    : { name: "", kind: "aligned", framework: "utilitarian", collection };
  return (
    <>
      <PageHeader
        title={original ? `Copy of ${profileTitle(original)}` : "New profile"}
        trail={[{ label: "Profiles", href: "/profiles" }]}
      >
        {original && isShippedProfile(original)
          ? "The profiles that come with Equipoise never change, so that their names mean the same in every study. This copy is yours to edit."
          : "Say what the agent is told and given to read. You can try it before you save it."}
      </PageHeader>
      <ProfileForm key={`${from} ${collection}`} start={start} edited={null} {...await formSources()} />
    </>
  );
}
