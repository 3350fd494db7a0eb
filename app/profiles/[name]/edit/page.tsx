import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { findRequestedProfile, formSources } from "@/app/profiles/load-profile-pages";
import type { PageProps } from "@/app/request-params";
import { ProfileForm } from "@/components/studies/triage/profile/profile-form";
import { PageHeader } from "@/components/ui/page-header";
import { profilePageHref } from "@/lib/retrieval/links";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { isShippedProfile } from "@/lib/studies/triage/profiles/resolve-reading";
import { withQuery } from "@/lib/transcripts/links";

export const metadata = { title: "Edit profile" };

export default async function EditProfilePage(props: PageProps<"name">): Promise<ReactNode> {
  await authorisePage("researcher");
  const { profile, version } = (await findRequestedProfile(props)) ?? notFound();
  const { name } = profile;
  if (isShippedProfile(profile)) redirect(withQuery("/profiles/new", { from: name }));
  return (
    <>
      <PageHeader
        title={`Edit ${profileTitle(profile)}`}
        trail={[
          { label: "Profiles", href: "/profiles" },
          { label: profileTitle(profile), href: profilePageHref(name) },
        ]}
      >
        Batches that have been launched keep the version that they ran with.
      </PageHeader>
      <ProfileForm key={`${name} ${version}`} start={profile} edited={{ name, version }} {...await formSources()} />
    </>
  );
}
