import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { budgetAction, repriceAction } from "@/app/actions";
import { requireBatch, type BatchRequest } from "@/app/batches/[id]/load-batch";
import { OnlyFor } from "@/components/access/viewer";
import { BudgetForm } from "@/components/batch/money-controls";
import { ViewContent } from "@/components/charts/view-content";
import { ActionButton } from "@/components/ui/action-button";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { contentHash } from "@/lib/base/content-hash";
import { COST_QUESTION, loadCostView } from "@/lib/batches/batch-cost";
import { pricesFor } from "@/lib/batches/batch-money";
import { loadSpending } from "@/lib/store/spending";

export default async function BatchCostPage(props: BatchRequest): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const batch = await requireBatch(props);
  const { id, status, prices, expectedCalls } = batch;
  const models = (await loadSpending(db, [id])).map(({ model }) => model);
  const hasNewPrices = contentHash({ ...prices, ...(await pricesFor(db, models)) }) !== contentHash(prices);
  const settings = (
    <Link href="/settings#prices" className="link">
      Settings
    </Link>
  );
  return (
    <>
      <ViewContent question={COST_QUESTION} view={await loadCostView(db, batch)} filePrefix={id} />
      <OnlyFor role="researcher">
        {hasNewPrices && (
          <Section title="Prices" lead={<>The prices in {settings} differ from this batch’s own.</>}>
            <ActionButton action={repriceAction.bind(null, id)}>Use those prices for this batch</ActionButton>
          </Section>
        )}
        {!hasNewPrices && models.some((model) => !prices[model]) && (
          <p>Give the missing prices in {settings}, and this bill will use them.</p>
        )}
        {expectedCalls > 0 && (status === "running" || status === "failed") && (
          <Section id="budget" title="Budget" lead="It includes what is spent. The batch pauses once it is reached.">
            <BudgetForm batch={batch} save={budgetAction} />
          </Section>
        )}
      </OnlyFor>
    </>
  );
}
