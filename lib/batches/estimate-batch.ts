import { getStudy, type Engine } from "@/lib/engine/engine";
import { canonicalModel } from "@/lib/models/model-name";
import { computeBill } from "@/lib/models/prices";
import { loadSpendingByModel } from "@/lib/store/spending";
import { pricesFor } from "./batch-money";
import { checkStudy, openCatalog } from "./launch-batch";

/** With fewer past calls than this, a model's history is a poor guide to the length of its replies. */
const FEWEST_CALLS = 20;

export interface CostEstimate {
  calls: number;
  input: number;
  output: number;
  /** Null when a price is unknown. */
  usd: number | null;
  unpriced: string[];
  /** True when every model's reply length was measured in earlier batches, and so includes thinking tokens. */
  isMeasured: boolean;
}

/** Estimates what a study would use if no reply needed a repair and nothing were cached. Stores nothing. */
export async function estimateBatch(engine: Engine, input: unknown): Promise<CostEstimate> {
  const { db } = engine.database;
  const spec = checkStudy(engine, input);
  const study = getStudy(engine, spec.kind);
  const history = new Map(
    [...(await loadSpendingByModel(db))]
      .filter(([, past]) => past.meteredCalls >= FEWEST_CALLS)
      .map(([model, past]) => [canonicalModel(model), past]),
  );
  const guesses = study.protocol.estimateTokens(await study.protocol.resolve(spec, openCatalog(db)));
  const expected = guesses.map((guess) => {
    const past = history.get(canonicalModel(guess.model));
    return { ...guess, output: past ? (guess.calls * past.output) / past.meteredCalls : guess.output };
  });
  const {
    calls,
    input: tokensIn,
    output,
    usd,
    unpriced,
  } = computeBill(
    expected,
    await pricesFor(
      db,
      guesses.map(({ model }) => model),
      spec.prices,
    ),
  );
  return {
    calls,
    input: tokensIn,
    output,
    usd,
    unpriced,
    isMeasured: guesses.every(({ model, output }) => output === 0 || history.has(canonicalModel(model))),
  };
}
