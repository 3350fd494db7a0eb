import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { retitleAction } from "@/app/library/actions";
import { readPage, readQuery, readSegment, type PageProps } from "@/app/request-params";
import { nameForMetadata, nameForPage } from "@/app/segment-name";
import { OnlyFor } from "@/components/access/viewer";
import { PlainText } from "@/components/studies/triage/library/passage-text";
import { TitleForm } from "@/components/studies/triage/library/title-form";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { pluralise } from "@/lib/base/wording";
import { citePages, listPages } from "@/lib/retrieval/citation";
import { cutPart } from "@/lib/retrieval/document-parts";
import { collectionHref, documentHref } from "@/lib/retrieval/links";
import { pagesWithoutText } from "@/lib/retrieval/page-layout";
import { findDocument, type StoredDocument } from "@/lib/store/collections";
import { isPrimerCollection } from "@/lib/studies/triage/profiles/stored-profiles";

type Props = PageProps<"name" | "document">;

const documentAt = cache(async (name: string, id: string): Promise<StoredDocument | null> =>
  findDocument((await authorisePage("reader")).db, name, readSegment(id)),
);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const { name, document } = await params;
  return { title: (await documentAt(nameForMetadata(name), document))?.title ?? "Not found" };
}

export default async function DocumentPage({ params, searchParams }: Props): Promise<ReactNode> {
  const segments = await params;
  const collection = nameForPage(segments.name);
  const document = (await documentAt(collection, segments.document)) ?? notFound();
  const { id, title, modelWritten, pageStarts, isPlain } = document;
  const { page: part } = readPage((await readQuery(searchParams)).part);
  const { parts, stretches } = cutPart(document, part);
  if (part > parts) notFound();
  const blank = pagesWithoutText(document);
  return (
    <div className="mx-auto max-w-[36rem] space-y-6">
      <PageHeader
        title={title}
        trail={[
          { label: "Library", href: "/library" },
          { label: collection, href: collectionHref(collection) },
        ]}
      >
        {pageStarts.length > 0 &&
          `The text of ${pluralise(pageStarts.length, "page")} as agents read it, without running headers or line breaks. `}
        {modelWritten && "Model-written: check a claim against the works that it names before you cite it."}
      </PageHeader>
      {!isPrimerCollection(collection) && (
        <OnlyFor role="researcher">
          <TitleForm title={title} retitle={retitleAction.bind(null, collection, id)} />
        </OnlyFor>
      )}
      {blank.length > 0 && (
        <Notice tone="caution" title={`No text was found on ${pluralise(blank.length, "page")}`}>
          Blank or scanned: {listPages(blank)}.
        </Notice>
      )}
      {stretches.map(({ page, text }) =>
        page === null ? (
          <section key="text">
            <h2 className="sr-only">The text</h2>
            {isPlain ? (
              <PlainText>{text}</PlainText>
            ) : (
              <Markdown headings isWrapped>
                {text}
              </Markdown>
            )}
          </section>
        ) : (
          <section key={page} id={`page-${page}`} className="space-y-2 border-t pt-3">
            <h2 className="eyebrow">{citePages([page, page])}</h2>
            {text === "" ? <p className="text-muted">No text.</p> : <PlainText>{text}</PlainText>}
          </section>
        ),
      )}
      <Pager
        page={part}
        pageSize={1}
        total={parts}
        hrefOf={(other) => `${documentHref(collection, id)}?part=${other}`}
      />
    </div>
  );
}
