import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { readQuery, type PageProps } from "@/app/request-params";
import { handInAction, saveAnswerAction } from "@/app/reviews/actions";
import { AnswerSheet } from "@/components/studies/coding/answer-sheet";
import { BlindTurnCard } from "@/components/studies/coding/blind-turn";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { identifyCoder, loadReviewTurn } from "@/lib/studies/coding/queries/reviews";
import { withQuery } from "@/lib/transcripts/links";

// The batch's name could give away a profile or a model.
export const metadata = { title: "Review" };

function NameForm(): ReactNode {
  return (
    <>
      <PageHeader title="Review">Give a name that no other coder uses. To carry on later, give it again.</PageHeader>
      <form className="flex max-w-sm items-end gap-3">
        <label className="grow space-y-1 text-sm font-medium">
          <span className="block">Your name</span>
          <input name="coder" required maxLength={60} className="control" />
        </label>
        <button type="submit" className="button button-primary">
          Start
        </button>
      </form>
    </>
  );
}

export default async function ReviewPage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const dashboard = await authorisePage("reader");
  const [{ id }, { coder, turn }] = [await params, await readQuery(searchParams)];
  const who = identifyCoder(dashboard.viewer, coder);
  const shown = (await loadReviewTurn(dashboard, id, who, Number(turn) - 1)) ?? notFound();
  if (!who) return <NameForm />;
  const { position, size, open, mayHandIn, hasHandedIn } = shown;
  const hrefOf = (other: number): string | null =>
    other >= 0 && other < size ? withQuery(`/reviews/${id}`, { coder, turn: String(other + 1) }) : null;
  // An address without its turn would show another one as soon as this one is saved.
  if (turn !== String(position + 1)) redirect(hrefOf(position) ?? notFound());
  return (
    <>
      <PageHeader
        title={`Turn ${position + 1} of ${size}`}
        facts={
          <span>
            <bdi>{who.name}</bdi>,{" "}
            {open > 0 ? (
              <Link href={withQuery(`/reviews/${id}`, { coder })} className="link">
                {open} left to code
              </Link>
            ) : (
              "all coded"
            )}
          </span>
        }
      >
        {position === 0 && !hasHandedIn && "Keep to this page until you hand in: the others show profiles and labels."}
      </PageHeader>
      {hasHandedIn && (
        <Notice title="You have handed in, and your labels are fixed">
          <Link href={withQuery(`/reviews/${id}/disagreements`, { coder })} className="link">
            Settle disagreements
          </Link>
        </Notice>
      )}
      <div className="grid grid-cols-1 gap-6 lg:grid-cols-[minmax(0,1fr)_30rem]">
        <BlindTurnCard shown={shown} />
        <AnswerSheet
          key={`${who.name} ${position}`}
          turn={position}
          codes={shown.codes}
          saved={shown.answers}
          isFixed={hasHandedIn}
          previous={hrefOf(position - 1)}
          next={hrefOf(position + 1)}
          save={saveAnswerAction.bind(null, id, coder)}
          handIn={mayHandIn && !hasHandedIn ? { isEarly: open > 0, action: handInAction.bind(null, id, coder) } : null}
        />
      </div>
    </>
  );
}
