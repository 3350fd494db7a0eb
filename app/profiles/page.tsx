import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { OnlyFor } from "@/components/access/viewer";
import { RoleMarker } from "@/components/charts/role-marker";
import { WordingCards } from "@/components/studies/triage/wording/wording-cards";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { profilePageHref } from "@/lib/retrieval/links";
import { summariseProfile } from "@/lib/studies/triage/profiles/instructions";
import { profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import { isShippedProfile } from "@/lib/studies/triage/profiles/resolve-reading";
import { loadProfileList } from "@/lib/studies/triage/queries/profile-list";
import { loadWordingList } from "@/lib/studies/triage/queries/wordings";

export const metadata = { title: "Profiles" };

function ProfileCards({ profiles }: { profiles: Profile[] }): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2 lg:grid-cols-3">
      {profiles.map((profile) => (
        <li key={profile.name} className="card relative space-y-1.5 p-5 hover:border-edge">
          <p className="eyebrow flex items-center gap-1.5">
            <RoleMarker role={profile.kind} /> {profile.kind}
          </p>
          <h3 className="font-serif text-xl font-semibold">
            <Link href={profilePageHref(profile.name)} className="after:absolute after:inset-0">
              <bdi>{profileTitle(profile)}</bdi>
            </Link>
          </h3>
          <p className="text-muted">{summariseProfile(profile)}</p>
          {profile.collection !== undefined && <p className="text-sm text-muted">Reads {profile.collection}</p>}
        </li>
      ))}
    </ul>
  );
}

export default async function ProfilesPage(): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const profiles = await loadProfileList(db);
  const own = profiles.filter((profile) => !isShippedProfile(profile));
  return (
    <>
      <PageHeader
        title="Profiles"
        actions={
          <OnlyFor role="researcher">
            <Link href="/profiles/new" className="button button-primary">
              New profile
            </Link>
          </OnlyFor>
        }
      >
        A profile is what an agent is told and given to read. Any profile can take either seat, on any model.
      </PageHeader>
      {own.length > 0 && (
        <Section title="Your own">
          <ProfileCards profiles={own} />
        </Section>
      )}
      <Section
        title="The paper’s eight, and a placebo"
        lead="These never change. Open one to try it, or to edit a copy."
      >
        <ProfileCards profiles={profiles.filter(isShippedProfile)} />
      </Section>
      <Section
        id="wordings"
        title="Wordings"
        lead="A wording is how the task is put to every agent. A result that holds in several is more than a quirk of phrasing."
      >
        <WordingCards wordings={await loadWordingList(db)} />
      </Section>
    </>
  );
}
