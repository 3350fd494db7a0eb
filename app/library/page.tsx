import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { OnlyFor } from "@/components/access/viewer";
import { NewCollectionForm } from "@/components/studies/triage/library/new-collection-form";
import { ReaderLinks } from "@/components/studies/triage/library/reader-links";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { capitalise, formatCount } from "@/lib/base/wording";
import { formatSize } from "@/lib/retrieval/limits";
import { collectionHref } from "@/lib/retrieval/links";
import { loadCollectionList, type CollectionSummary } from "@/lib/studies/triage/queries/collection-list";
import { createCollectionAction } from "./actions";

export const metadata = { title: "Library" };

function CollectionTable({ label, collections }: { label: string; collections: CollectionSummary[] }): ReactNode {
  return (
    <Table label={label} head={["Collection", "Read by", { figure: "Texts" }, { figure: "Size" }]}>
      {collections.map(({ name, isPrimer, documents, bytes, readers }) => (
        <tr key={name}>
          <th scope="row" className="w-2/5">
            <Link href={collectionHref(name)} className="link font-medium">
              {isPrimer ? capitalise(name) : name}
            </Link>
          </th>
          <td className="w-2/5">
            <ReaderLinks readers={readers} />
          </td>
          <td className="figure">{formatCount(documents.length)}</td>
          <td className="figure">{formatSize(bytes)}</td>
        </tr>
      ))}
    </Table>
  );
}

export default async function LibraryPage(): Promise<ReactNode> {
  const collections = await loadCollectionList((await authorisePage("reader")).db);
  const own = collections.filter(({ isPrimer }) => !isPrimer);
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <PageHeader title="Library">
        Put books and papers in a collection, and give it to a profile. For each turn, its agent is handed the five
        passages that best fit the debate so far, and the transcript cites them.
      </PageHeader>
      <Section title="Your collections">
        {own.length > 0 && <CollectionTable label="Your collections" collections={own} />}
        <OnlyFor role="researcher" otherwise={own.length === 0 && <p className="text-muted">None yet.</p>}>
          <NewCollectionForm create={createCollectionAction} />
        </OnlyFor>
      </Section>
      <Section
        title="Primers"
        lead="One for each framework, and one with no ethics for the placebo. They are model-written, and never change."
      >
        <CollectionTable label="Primers" collections={collections.filter(({ isPrimer }) => isPrimer)} />
      </Section>
    </div>
  );
}
