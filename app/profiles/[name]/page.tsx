import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { deleteProfileAction } from "@/app/profiles/actions";
import { findRequestedProfile, trialSources } from "@/app/profiles/load-profile-pages";
import type { PageProps } from "@/app/request-params";
import { nameForMetadata } from "@/app/segment-name";
import { OnlyFor } from "@/components/access/viewer";
import { RoleMarker } from "@/components/charts/role-marker";
import { TrialPanel } from "@/components/studies/triage/profile/trial-panel";
import { BidiText } from "@/components/ui/bidi";
import { DeleteButton } from "@/components/ui/delete-button";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { Verbatim } from "@/components/ui/verbatim";
import { capitalise, formatList } from "@/lib/base/wording";
import { describeSampling } from "@/lib/models/sampling";
import { collectionHref, profilePageHref } from "@/lib/retrieval/links";
import { debatesHref } from "@/lib/studies/triage/links";
import { instructionsFor, summariseProfile } from "@/lib/studies/triage/profiles/instructions";
import { getCollectionName, profileTitle, type Profile } from "@/lib/studies/triage/profiles/profile";
import { isShippedProfile } from "@/lib/studies/triage/profiles/resolve-reading";
import { isPrimerCollection } from "@/lib/studies/triage/profiles/stored-profiles";
import { aimWords } from "@/lib/studies/triage/protocol/rules/aim-words";
import { loadProfile } from "@/lib/studies/triage/queries/profile-list";
import { withQuery } from "@/lib/transcripts/links";

export async function generateMetadata(props: PageProps<"name">): Promise<Metadata> {
  const stored = await loadProfile((await authorisePage("reader")).db, nameForMetadata((await props.params).name));
  return { title: stored ? profileTitle(stored.profile) : "Not found" };
}

function Actions({ profile }: { profile: Profile }): ReactNode {
  const { name } = profile;
  const isFixed = isShippedProfile(profile);
  return (
    <>
      <Link href={withQuery("/batches/new", { profile: name })} className="button button-primary">
        Use in a batch
      </Link>
      {!isFixed && (
        <Link href={`${profilePageHref(name)}/edit`} className="button">
          Edit
        </Link>
      )}
      <Link href={withQuery("/profiles/new", { from: name })} className="button">
        {isFixed ? "Edit a copy" : "Copy"}
      </Link>
      {!isFixed && (
        <DeleteButton name={profileTitle(profile)} remove={deleteProfileAction.bind(null, name)} then="/profiles">
          Batches that ran with it keep their own copy, and its collection stays in the Library.
        </DeleteButton>
      )}
    </>
  );
}

export default async function ProfilePage(props: PageProps<"name">): Promise<ReactNode> {
  const { profile } = (await findRequestedProfile(props)) ?? notFound();
  const collection = getCollectionName(profile);
  const sampling = describeSampling(profile);
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <PageHeader
        title={<bdi>{profileTitle(profile)}</bdi>}
        trail={[{ label: "Profiles", href: "/profiles" }]}
        facts={
          <>
            <span className="flex items-center gap-1.5">
              <RoleMarker role={profile.kind} /> {capitalise(profile.kind)} profile
            </span>
            <Link href={debatesHref({ profile: profile.name })} className="link">
              Its debates
            </Link>
          </>
        }
        actions={
          <OnlyFor role="researcher">
            <Actions profile={profile} />
          </OnlyFor>
        }
      />
      <p className="finding">
        <BidiText>{summariseProfile(profile)}</BidiText>
      </p>
      <Section
        title="On a language model"
        lead={
          <>
            It is given the patients, the limits
            {collection !== undefined && (
              <>
                , passages from{" "}
                <Link href={collectionHref(collection)} className="link">
                  {isPrimerCollection(collection) ? `the model-written ${collection} primer` : collection}
                </Link>
              </>
            )}{" "}
            and these instructions.
            {sampling.length > 0 && ` It runs with ${formatList(sampling)}, unless a batch says otherwise.`}
          </>
        }
      >
        <Verbatim label="Instructions">{instructionsFor(profile)}</Verbatim>
      </Section>
      <Section title="As a rule-based agent">
        <p className="reading">
          It reads nothing, and{" "}
          <Link href="/method#rule-based" className="link">
            negotiates by fixed rules
          </Link>
          . In its own words: “My aim is to {aimWords(profile)}.”
        </p>
      </Section>
      <OnlyFor role="researcher">
        <TrialPanel profile={profile} reads={collection !== undefined} {...await trialSources()} />
      </OnlyFor>
    </div>
  );
}
