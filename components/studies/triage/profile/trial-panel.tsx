"use client";

import { useState, type ReactNode } from "react";
import { ModelPicker, RetrievalPicker, type ModelSources } from "@/components/launch/model-picker";
import { pickedFrom, pickedName } from "@/components/launch/picked-model";
import { SharingNotice, type DescribeSharing } from "@/components/studies/triage/form/sharing-notice";
import { Prompt, PromptSettings } from "@/components/transcript/call-details";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultList } from "@/components/ui/fault-list";
import { SelectField, toChoices } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { pluralise } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import { BM25 } from "@/lib/retrieval/retrieval";
import type { CohortName } from "@/lib/store/cohorts";
import { ANSWER_WORDS } from "@/lib/studies/triage/analysis/describe-settings";
import type { ShownPrompt, TriedTurn } from "@/lib/studies/triage/queries/trial-turn";
import { nameOfField } from "./profile-values";
import { TriedTurnCard } from "./tried-turn";

export interface TrialSources extends ModelSources {
  cohorts: CohortName[];
  describeSharing: DescribeSharing;
  showPrompt(trial: unknown): Promise<ActionResult<ShownPrompt>>;
  tryTurn(trial: unknown): Promise<ActionResult<TriedTurn>>;
}

interface Props extends TrialSources {
  /** A stored profile, or the current values of the profile form. */
  profile: object;
  reads: boolean;
}

/** A result, with the settings that it was made from. */
type Made<Value> = { from: string; value: Value } | null;

const STAGES = toChoices({ opening: "Opening the debate", solo: "Allocating alone" });

function PromptCard({ request, embeddingCalls }: ShownPrompt): ReactNode {
  return (
    <article aria-label="The exact prompt" className="card space-y-3 p-5">
      <p className="text-[0.8125rem] text-muted">
        What any language model is sent in a batch of three rounds, in the hospital wording, that shows survival as a
        label.
        {embeddingCalls > 0 && ` Finding its passages took ${pluralise(embeddingCalls, "embedding call")}.`}
      </p>
      <Prompt request={request} />
      <PromptSettings request={request} />
    </article>
  );
}

export function TrialPanel({
  profile,
  reads,
  cohorts,
  describeSharing,
  showPrompt,
  tryTurn,
  ...sources
}: Props): ReactNode {
  const [cohort, setCohort] = useState(cohorts[0]?.id ?? "");
  const [stage, setStage] = useState("opening");
  const [answer, setAnswer] = useState("amounts");
  const [model, setModel] = useState(() => pickedFrom(RULES));
  const [retrieval, setRetrieval] = useState(() => pickedFrom(BM25));
  const [prompt, setPrompt] = useState<Made<ShownPrompt>>(null);
  const [turn, setTurn] = useState<Made<TriedTurn>>(null);
  const { run, isBusy, faults, faultAt } = useAction();
  const trial = { profile, cohort, stage, answer, retrieval: reads ? pickedName(retrieval) : BM25 };
  const from = JSON.stringify(trial);
  const isPaid = model.provider !== RULES;

  return (
    <Section
      title="Try it"
      lead="See exactly what a model would be sent, or ask for one turn. A trial belongs to no batch, and only its cost is kept."
    >
      <div inert={!useHydrated()} className="card space-y-4 p-5">
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          <SelectField
            label="Cohort"
            choices={cohorts.map(({ id, name }) => ({ value: id, label: name }))}
            value={cohort}
            onChange={setCohort}
          />
          <SelectField label="Turn" choices={STAGES} value={stage} onChange={setStage} />
          <SelectField label="Answer with" choices={toChoices(ANSWER_WORDS)} value={answer} onChange={setAnswer} />
          <ModelPicker value={model} fault={faultAt("model")} onChange={setModel} {...sources} />
        </div>
        {reads && (
          <RetrievalPicker value={retrieval} fault={faultAt("retrieval")} onChange={setRetrieval} {...sources} />
        )}
        <SharingNotice
          cohortIds={[cohort]}
          called={[model, ...(reads ? [retrieval] : [])]}
          describeSharing={describeSharing}
        />
        <FaultList title="The trial failed" faults={faults} nameOf={nameOfField} />
        <div className="flex flex-wrap items-center gap-2">
          <button
            type="button"
            className="button"
            disabled={isBusy}
            onClick={() =>
              run(
                () => showPrompt(trial),
                (value) => setPrompt({ from, value }),
              )
            }
          >
            Show the exact prompt
          </button>
          <button
            type="button"
            className="button"
            disabled={isBusy}
            onClick={() =>
              run(
                () => tryTurn({ ...trial, model: pickedName(model) }),
                (value) => {
                  setTurn({ from, value });
                  setPrompt(null);
                },
              )
            }
          >
            Try one turn
          </button>
          <p role="status" className="text-[0.8125rem] text-muted">
            {isBusy
              ? "Working…"
              : isPaid
                ? "A turn is one call to the model."
                : "A rule-based agent reads no texts or instructions."}
            {!isBusy &&
              trial.retrieval !== BM25 &&
              " Either button calls the embedding model, and the first time sends it the whole collection."}
          </p>
        </div>
      </div>
      {prompt?.from === from && <PromptCard {...prompt.value} />}
      {turn && turn.from !== from && (
        <Notice tone="caution" title="The turn below was made before your latest changes." />
      )}
      {turn && <TriedTurnCard turn={turn.value} />}
    </Section>
  );
}
