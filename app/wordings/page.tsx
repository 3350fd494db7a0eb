import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { readQuery, type PageProps } from "@/app/request-params";
import { WordingForm } from "@/components/studies/triage/wording/wording-form";
import { DeleteButton } from "@/components/ui/delete-button";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { loadOwnWording, loadWordingList } from "@/lib/studies/triage/queries/wordings";
import { HOSPITAL } from "@/lib/studies/triage/wordings/wording";
import { withQuery } from "@/lib/transcripts/links";
import { deleteWordingAction, previewWordingAction, saveWordingAction } from "./actions";

export const metadata = { title: "Wording" };

const LIST = "/profiles#wordings";

export default async function WordingPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db } = await authorisePage("researcher");
  const { edit, from = HOSPITAL.name } = await readQuery(searchParams);
  const own = edit ? ((await loadOwnWording(db, edit)) ?? notFound()) : null;
  const wording = own?.wording ?? (await loadWordingList(db)).find(({ name }) => name === from) ?? notFound();
  const { name } = wording;
  return (
    <>
      <PageHeader
        title={`${own ? "Edit" : "Copy of"} ${name}`}
        trail={[{ label: "Wordings", href: LIST }]}
        actions={
          own && (
            <>
              <Link href={withQuery("/wordings", { from: name })} className="button">
                Copy
              </Link>
              <DeleteButton name={name} remove={deleteWordingAction.bind(null, name)} then={LIST}>
                Batches that ran with it keep their own copy.
              </DeleteButton>
            </>
          )
        }
      >
        A word in braces is a slot, which each debate fills. A batch keeps the version that it ran with.
      </PageHeader>
      <WordingForm
        key={JSON.stringify([name, own?.version])}
        start={own ? wording : { ...wording, name: `${name} (copy)` }}
        edited={own && { name, version: own.version }}
        listHref={LIST}
        save={saveWordingAction}
        preview={previewWordingAction}
      />
    </>
  );
}
