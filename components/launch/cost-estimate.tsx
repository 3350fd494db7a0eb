import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { attempt, type ActionResult } from "@/components/ui/action-result";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import type { CostEstimate } from "@/lib/batches/estimate-batch";
import { formatUsd } from "@/lib/models/prices";

export type Estimate = (study: object) => Promise<ActionResult<CostEstimate>>;

const TYPING_PAUSE_MS = 500;
const PRICE_POLL_MS = 5000;

function roughly(amount: number): number {
  return Number(amount.toPrecision(2));
}

/** The server estimates a sample from its real prompts, and this scales that to the batch's `calls`, if given. */
export function CostEstimateText({
  study,
  calls,
  estimate,
  onPriced,
}: {
  study: object;
  calls?: number;
  estimate: Estimate;
  onPriced(): void;
}): ReactNode {
  const asked = JSON.stringify({ ...study, name: undefined, budget: undefined });
  const [found, setFound] = useState<{ asked: string; result: ActionResult<CostEstimate> }>();
  const isUnpriced = found !== undefined && !found.result.faults && found.result.value.usd === null;
  const tellPriced = useEffectEvent(onPriced);

  useEffect(() => {
    let isWanted = true;
    async function look(): Promise<void> {
      const result = await attempt(() => estimate(JSON.parse(asked) as object));
      if (!isWanted) return;
      setFound({ asked, result });
      if (!result.faults && result.value.usd !== null) tellPriced();
    }
    const timer = setTimeout(() => void look(), TYPING_PAUSE_MS);
    // The price may be set in another tab, or by someone else.
    const poll = isUnpriced ? setInterval(() => !document.hidden && void look(), PRICE_POLL_MS) : undefined;
    const onFocus = (): void => void look();
    addEventListener("focus", onFocus);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      clearInterval(poll);
      removeEventListener("focus", onFocus);
    };
  }, [asked, estimate, isUnpriced]);

  if (found?.asked !== asked) return <p className="text-[0.8125rem] text-muted">Estimating the cost…</p>;
  if (found.result.faults) {
    // A fault of no field, such as an expired sign-in, is not mended by completing the form.
    const cause = found.result.faults.find(({ field }) => field === "")?.message;
    return <p className="text-[0.8125rem] text-muted">{cause ?? "The cost is estimated once the form is complete."}</p>;
  }
  const { input, output, usd, unpriced, isMeasured, calls: sampleCalls } = found.result.value;
  const scaled = (amount: number): number => roughly((amount * (calls ?? sampleCalls)) / sampleCalls);
  return (
    <div>
      <p className="font-serif text-2xl font-semibold">
        {usd === null ? "Cost unknown" : `About ${formatUsd(scaled(usd))}`}
      </p>
      <p className="text-[0.8125rem] text-muted">
        {calls === undefined && `${pluralise(sampleCalls, "model call")}. `}
        About {formatCount(scaled(input))} tokens in and {formatCount(scaled(output))} out, before repairs
        {isMeasured ? "" : ", thinking"} and caching.{" "}
        {usd === null && (
          <a
            href={`/settings?model=${encodeURIComponent(unpriced[0] ?? "")}#prices`}
            target="_blank"
            className="link wrap-anywhere"
          >
            Set a price for {formatList(unpriced)}
          </a>
        )}
      </p>
    </div>
  );
}
