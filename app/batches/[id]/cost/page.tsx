import type { ReactNode } from "react";
import { budgetAction, repriceAction } from "@/app/actions";
import { batchOf, type BatchRequest } from "@/app/batches/[id]/load-batch";
import { BudgetForm, RepriceButton } from "@/components/batch/money-controls";
import { ViewContent } from "@/components/charts/view-content";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { contentHash } from "@/lib/base/content-hash";
import { pricesFor } from "@/lib/runs/batch-money";
import { getDashboard } from "@/lib/runtime";
import { loadSpending } from "@/lib/store/spending";
import { COST_QUESTION, loadCostView } from "@/lib/views/batch-cost";

export default async function BatchCostPage(props: BatchRequest): Promise<ReactNode> {
  const { db } = await getDashboard();
  const batch = await batchOf(props);
  const { id, status, budget, prices, expectedCalls } = batch;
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
      {hasNewPrices && (
        <Section title="Prices" lead={<>The prices in {settings} differ from this batch’s own.</>}>
          <RepriceButton id={id} reprice={repriceAction} />
        </Section>
      )}
      {!hasNewPrices && models.some((model) => !prices[model]) && (
        <p>Give the prices in {settings}, then apply them here.</p>
      )}
      {expectedCalls > 0 && (status === "running" || status === "failed") && (
        <Section title="Budget" lead="It includes what is spent. The batch pauses once it is reached.">
          <BudgetForm id={id} status={status} budget={budget} save={budgetAction} />
        </Section>
      )}
    </>
  );
}
