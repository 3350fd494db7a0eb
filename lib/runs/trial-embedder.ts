import type { Embed } from "@/lib/study/study-kind";
import type { Engine } from "./engine";
import { mismatchIn, type Buy } from "./vector-store";

const NEVER = new AbortController().signal;
/** Somebody is waiting at the page, so a fault is reported after one more try. */
export const WHILE_WAITING = { stop: NEVER, abort: NEVER, tries: 2 };

export interface TrialEmbedder {
  embed: Embed;
  /** The paid requests so far. */
  calls(): number;
}

/** Embeds outside any batch, for a search or a trial turn. It shares the stored vectors, and has no journal. */
export function trialEmbedder({ models, vectors }: Pick<Engine, "models" | "vectors">): TrialEmbedder {
  let calls = 0;
  return {
    async embed(comparison, choose) {
      const buy: Buy = async (texts) => {
        const { reply } = await models.embed({ model: comparison.model, texts }, WHILE_WAITING);
        calls++;
        return reply.vectors;
      };
      const compared = {
        kept: await vectors.vectorsOf(comparison, { buy, until: (work) => work() }),
        query: await buy(comparison.query),
      };
      const fault = mismatchIn(comparison.model, compared);
      if (fault) throw fault;
      return choose(compared);
    },
    calls: () => calls,
  };
}
