import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { readQuery, type PageProps } from "@/app/request-params";
import { settleAction } from "@/app/reviews/actions";
import { BlindTurnCard } from "@/components/studies/coding/blind-turn";
import { CodeText } from "@/components/studies/coding/code-text";
import { ReviewButton } from "@/components/studies/coding/review-button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { Section } from "@/components/ui/section";
import { formatList, pluralise } from "@/lib/base/wording";
import { identifyCoder, listDisagreements } from "@/lib/studies/coding/queries/reviews";
import { withQuery } from "@/lib/transcripts/links";

export const metadata = { title: "Disagreements" };

const TURNS_A_PAGE = 10;

export default async function DisagreementsPage({ params, searchParams }: PageProps<"id">): Promise<ReactNode> {
  const dashboard = await authorisePage("reader");
  const [{ id }, { coder, page }] = [await params, await readQuery(searchParams)];
  const found = (await listDisagreements(dashboard, id, identifyCoder(dashboard.viewer, coder))) ?? notFound();
  const trail = [{ label: "Review", href: withQuery(`/reviews/${id}`, { coder }) }];
  if (found === "withheld" || found.length === 0)
    return (
      <>
        <PageHeader title="Disagreements" trail={trail} />
        {found === "withheld" ? (
          <EmptyState title="Hand in your own labels first">This list shows the other coders’.</EmptyState>
        ) : (
          <EmptyState title="No coders disagree">Look again when another has handed in.</EmptyState>
        )}
      </>
    );
  const codes = found.flatMap((turn) => turn.codes);
  const ties = codes.filter(({ isTied }) => isTied).length;
  const number = Math.max(1, Math.floor(Number(page)) || 1);
  return (
    <>
      <PageHeader title="Disagreements" trail={trail}>
        {pluralise(codes.length, "disagreement")}, with {pluralise(ties, "tie")} left to settle. Each coder’s own label
        is kept.
      </PageHeader>
      {found.slice((number - 1) * TURNS_A_PAGE, number * TURNS_A_PAGE).map((shown) => (
        <Section key={shown.position} title={`Turn ${shown.position + 1}`}>
          <div className="grid grid-cols-1 gap-6 lg:grid-cols-[minmax(0,1fr)_30rem]">
            <BlindTurnCard shown={shown} />
            <ul className="space-y-4 text-sm">
              {shown.codes.map(({ code, yes, no, settled, isTied, ...definition }) => (
                <li key={code} className="space-y-2">
                  <CodeText code={definition} />
                  <p className="text-muted">
                    Yes: <bdi>{formatList(yes)}</bdi>. No: <bdi>{formatList(no)}</bdi>.
                  </p>
                  <div className="flex flex-wrap items-center gap-2">
                    {settled !== null && <b>Settled as {settled ? "yes" : "no"}.</b>}
                    {settled === null && !isTied && <b>The majority counts.</b>}
                    {[true, false]
                      .filter((present) => present !== settled)
                      .map((present) => (
                        <ReviewButton
                          key={String(present)}
                          subject={`${definition.name}, turn ${shown.position + 1}`}
                          action={settleAction.bind(null, id, coder, { turn: shown.position, code, present })}
                        >
                          {`Settle as ${present ? "yes" : "no"}`}
                        </ReviewButton>
                      ))}
                  </div>
                </li>
              ))}
            </ul>
          </div>
        </Section>
      ))}
      <Pager
        page={number}
        pageSize={TURNS_A_PAGE}
        total={found.length}
        hrefOf={(other) => withQuery(`/reviews/${id}/disagreements`, { coder, page: String(other) })}
      />
    </>
  );
}
