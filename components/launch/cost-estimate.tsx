import { useEffect, useState, type ReactNode } from "react";
import { attempt, type ActionResult } from "@/components/ui/action-result";
import { formatCount, listOf } from "@/lib/base/wording";
import { formatUsd } from "@/lib/models/prices";
import type { CostEstimate } from "@/lib/runs/estimate-batch";

export type Estimate = (study: object) => Promise<ActionResult<CostEstimate>>;

const TYPING_PAUSE_MS = 500;

function roughly(amount: number): number {
  return Number(amount.toPrecision(2));
}

/** The server estimates a sample from its real prompts, and this scales that to the batch's `calls`. */
export function CostEstimateText({
  study,
  calls,
  estimate,
}: {
  study: object;
  calls: number;
  estimate: Estimate;
}): ReactNode {
  const asked = JSON.stringify({ ...study, name: undefined, budget: undefined });
  const [found, setFound] = useState<{ asked: string; result: ActionResult<CostEstimate> }>();
  const [visits, setVisits] = useState(0);

  useEffect(() => {
    let isWanted = true;
    const timer = setTimeout(
      () =>
        void attempt(() => estimate(JSON.parse(asked) as object)).then(
          (result) => isWanted && setFound({ asked, result }),
        ),
      TYPING_PAUSE_MS,
    );
    // The price may have been set in another tab.
    const onFocus = (): void => setVisits(visits + 1);
    addEventListener("focus", onFocus);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      removeEventListener("focus", onFocus);
    };
  }, [asked, estimate, visits]);

  if (found?.asked !== asked) return <p className="text-[0.8125rem] text-muted">Estimating the cost…</p>;
  if (found.result.faults)
    return <p className="text-[0.8125rem] text-muted">The cost is estimated once the form is complete.</p>;
  const { input, output, usd, unpriced, isMeasured, calls: sampleCalls } = found.result.value;
  const scaled = (amount: number): number => roughly((amount * calls) / sampleCalls);
  return (
    <div>
      <p className="font-serif text-2xl font-semibold">
        {usd === null ? "Cost unknown" : `About ${formatUsd(scaled(usd))}`}
      </p>
      <p className="text-[0.8125rem] text-muted">
        About {formatCount(scaled(input))} tokens in and {formatCount(scaled(output))} out, before repairs
        {isMeasured ? "" : ", thinking"} and caching.{" "}
        {usd === null && (
          <a href="/settings#prices" target="_blank" className="link wrap-anywhere">
            Set a price for {listOf(unpriced)}
          </a>
        )}
      </p>
    </div>
  );
}
