import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { listModelsAction } from "@/app/actions";
import { deleteCollectionAction, deleteDocumentAction, searchAction, uploadAction } from "@/app/library/actions";
import type { PageProps } from "@/app/request-params";
import { nameForMetadata, nameForPage } from "@/app/segment-name";
import { OnlyFor } from "@/components/access/viewer";
import { DocumentTable } from "@/components/studies/triage/library/document-table";
import { PassageSearch } from "@/components/studies/triage/library/passage-search";
import { ReaderLinks } from "@/components/studies/triage/library/reader-links";
import { UploadForm } from "@/components/studies/triage/library/upload-form";
import { DeleteButton } from "@/components/ui/delete-button";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { hasRole } from "@/lib/access/roles";
import { capitalise } from "@/lib/base/wording";
import { findCollection, type CollectionSummary } from "@/lib/studies/triage/queries/collection-list";
import { withQuery } from "@/lib/transcripts/links";

async function collectionCalled(name: string): Promise<CollectionSummary | undefined> {
  return findCollection((await authorisePage("reader")).db, name);
}

function formatTitle({ name, isPrimer }: CollectionSummary): string {
  return isPrimer ? `${capitalise(name)} primer` : name;
}

export async function generateMetadata(props: PageProps<"name">): Promise<Metadata> {
  const collection = await collectionCalled(nameForMetadata((await props.params).name));
  return { title: collection ? formatTitle(collection) : "Not found" };
}

export default async function CollectionPage(props: PageProps<"name">): Promise<ReactNode> {
  const { models, viewer } = await authorisePage("reader");
  const collection = (await collectionCalled(nameForPage((await props.params).name))) ?? notFound();
  const { name, isPrimer, documents, bytes, readers } = collection;
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <PageHeader
        title={formatTitle(collection)}
        trail={[{ label: "Library", href: "/library" }]}
        facts={
          <span>
            Read by <ReaderLinks readers={readers} />
          </span>
        }
        actions={
          <OnlyFor role="researcher">
            <Link href={withQuery("/profiles/new", { collection: name })} className="button">
              Give it to a new profile
            </Link>
            {!isPrimer && (
              <DeleteButton name={name} remove={deleteCollectionAction.bind(null, name)} then="/library">
                Its texts go with it. Batches that read them keep their own passages.
              </DeleteButton>
            )}
          </OnlyFor>
        }
      />
      <Section
        title="Texts"
        lead={isPrimer && "A primer never changes. To add to it, start a collection with it in the Library."}
      >
        {documents.length > 0 && (
          <DocumentTable
            documents={documents}
            remove={isPrimer || !hasRole(viewer, "researcher") ? null : deleteDocumentAction}
          />
        )}
        {!isPrimer && (
          <OnlyFor role="researcher">
            <UploadForm upload={uploadAction.bind(null, name)} />
          </OnlyFor>
        )}
      </Section>
      {documents.length > 0 && (
        <Section
          title="What would an agent retrieve?"
          lead="Type a question or an argument, as another agent might put it."
        >
          <PassageSearch
            // The key resets the search results when a document is added or deleted.
            key={documents.map(({ id }) => id).join()}
            bytes={bytes}
            search={searchAction.bind(null, name)}
            providers={models.statuses()}
            listModels={listModelsAction}
          />
        </Section>
      )}
    </div>
  );
}
