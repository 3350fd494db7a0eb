import type { ReactNode } from "react";
import { RetrievalPicker, type ModelSources } from "@/components/launch/model-picker";
import { TextField } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { formatCount, pluralise } from "@/lib/base/wording";
import { sum } from "@/lib/stats/moments";
import { estimateEmbeddingCalls, type Design } from "@/lib/studies/triage/protocol/estimate-calls";
import { LABELS, type FormState } from "./form-values";

function describeCalls(designs: Design[], passageCalls: number): string {
  const searches = sum(designs.map((design) => estimateEmbeddingCalls(design).usual)) - passageCalls;
  if (searches === 0) return "No agent of this batch reads passages on a language model, so nothing is embedded.";
  return `The count of model calls includes ${pluralise(searches, "call")} to search, one a turn, and about ${formatCount(passageCalls)} to embed the texts, unless that was done before.`;
}

export function RetrievalFields({
  form,
  designs,
  ...sources
}: ModelSources & { form: FormState; designs: Design[] | null }): ReactNode {
  return (
    <FormCard title="Retrieval" lead="How an agent on a language model finds its passages. The paper used embeddings.">
      <RetrievalPicker
        value={form.values.retrieval}
        fault={form.faultAt("retrieval")}
        onChange={(retrieval) => form.change({ retrieval })}
        {...sources}
      />
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <TextField
          label={LABELS.passagesPerTurn}
          hint="Each adds about 500 tokens. Use 1 for a small context."
          inputMode="numeric"
          value={form.values.passagesPerTurn}
          fault={form.faultAt("passagesPerTurn")}
          onChange={(passagesPerTurn) => form.change({ passagesPerTurn })}
        />
      </div>
      {designs?.[0]?.embedding && (
        <p className="text-[0.8125rem] text-muted">{describeCalls(designs, designs[0].embedding.passageCalls)}</p>
      )}
    </FormCard>
  );
}
