"use client";

import type { ReactNode } from "react";
import { sentBudget, toBudgetValues } from "@/components/batch/budget-fields";
import { CostEstimateText } from "@/components/launch/cost-estimate";
import { ModelPicker } from "@/components/launch/model-picker";
import { pickedFrom, pickedName } from "@/components/launch/picked-model";
import { SamplingDisclosure, sentSampling, typedSampling } from "@/components/launch/sampling-fields";
import { BudgetCard, LaunchPanel, SizeFigure, StudyForm } from "@/components/launch/study-form";
import { NumberFields, sentNumbers, typedNumbers, type StudyFormProps } from "@/components/launch/typed-settings";
import { useDraft } from "@/components/launch/use-draft";
import { useLaunch } from "@/components/launch/use-launch";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextField } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { readTypedCount } from "@/components/ui/typed-numbers";
import { capitalise, pluralise } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import { getCodebook } from "@/lib/studies/coding/codebook";
import type { FormChoices } from "@/lib/studies/coding/queries/form-choices";
import { PILOT_TRANSCRIPTS, type CodingSpec } from "@/lib/studies/coding/spec";
import { CodebookFields, sentCodebook, toCodebookValues } from "./codebook-fields";

const NUMBERS = {
  repairs: { label: "Repairs", hint: "How often a faulty reply goes back." },
  concurrency: { label: "Calls at once" },
  seed: { label: "Seed", hint: "It draws the samples." },
};

function nameOfField(field: string): string {
  const code = /^codebook\.codes\.(\d+)/.exec(field)?.[1];
  return code ? `Code ${Number(code) + 1}` : capitalise(field.split(".")[0] ?? "");
}

export function CodingForm({
  start,
  choices,
  launch,
  estimate,
  ...sources
}: StudyFormProps<CodingSpec> & { choices: FormChoices }): ReactNode {
  const draft = useDraft("coding", () => ({
    ...{
      name: start.name,
      batch: start.batch,
      sample: String(start.sample ?? ""),
      profiles: start.profiles?.join(", ") ?? "",
    },
    ...{ model: pickedFrom(start.model ?? RULES), codebook: toCodebookValues(getCodebook(start.codebook)) },
    ...{ numbers: typedNumbers(NUMBERS, start), sampling: typedSampling(start), budget: toBudgetValues(start.budget) },
  }));
  const { values, change } = draft;
  const launcher = useLaunch(launch, draft.forget);
  const { faultAt } = launcher;
  const hasJudge = values.model.provider !== RULES;
  const profiles = values.profiles.split(",").filter((name) => name.trim());
  const study = {
    ...{ kind: "coding", name: values.name, batch: values.batch, codebook: sentCodebook(values.codebook) },
    ...(values.sample.trim() && { sample: readTypedCount(values.sample) }),
    ...(profiles.length > 0 && { profiles }),
    ...(hasJudge && { model: pickedName(values.model), ...sentSampling(values.sampling) }),
    ...{ ...sentNumbers(values.numbers), budget: sentBudget(values.budget), prices: start.prices },
  };
  const size = (
    <SizeFigure figure={pluralise(values.codebook.codes.length, "code")}>
      {hasJudge
        ? "One call codes one turn. The model is sent the transcripts, with any patients in them."
        : "With no model, this costs nothing. People then code a sample."}
    </SizeFigure>
  );
  const pilot = hasJudge && (
    <button
      type="button"
      className="button w-full"
      disabled={!launcher.isReady}
      onClick={() => launcher.launch({ ...study, pilot: true })}
    >
      Pilot on {pluralise(PILOT_TRANSCRIPTS, "transcript")} first
    </button>
  );
  const summary = (
    <LaunchPanel size={size} launcher={launcher} nameOfField={nameOfField} after={pilot}>
      {hasJudge && <CostEstimateText study={study} estimate={estimate} onPriced={launcher.onPriced} />}
    </LaunchPanel>
  );

  return (
    <StudyForm draft={draft} onLaunch={() => launcher.launch(study)} summary={summary}>
      <TextField label="Name" value={values.name} fault={faultAt("name")} onChange={(name) => change({ name })} />
      <FormCard title="Turns">
        <SelectField
          label="Batch to code"
          choices={[{ value: "", label: "Choose a finished batch…" }, ...choices.batches]}
          value={values.batch}
          fault={faultAt("batch")}
          onChange={(batch) => change({ batch })}
        />
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          <TextField
            label="Sample of transcripts"
            hint="Leave it empty for all."
            inputMode="numeric"
            value={values.sample}
            fault={faultAt("sample")}
            onChange={(sample) => change({ sample })}
          />
          <TextField
            label="Only these profiles"
            hint="With commas between. Leave it empty for all."
            value={values.profiles}
            fault={faultAt("profiles")}
            onChange={(text) => change({ profiles: text })}
          />
        </div>
      </FormCard>
      <FormCard title="Judge">
        <ModelPicker
          without="No model: only people code"
          value={values.model}
          fault={faultAt("model")}
          onChange={(model) => change({ model })}
          {...sources}
        />
        {hasJudge && (
          <SamplingDisclosure
            values={values.sampling}
            faultAt={faultAt}
            onChange={(changes) => change({ sampling: { ...values.sampling, ...changes } })}
          />
        )}
        <Disclosure summary="More settings" openWhen={Object.keys(NUMBERS).some(faultAt)}>
          <NumberFields
            labels={NUMBERS}
            values={values.numbers}
            faultAt={faultAt}
            onChange={(numbers) => change({ numbers })}
          />
        </Disclosure>
      </FormCard>
      <CodebookFields
        values={values.codebook}
        onChange={(codebook) => change({ codebook })}
        earlier={choices.codebooks}
        fromTags={choices.fromTags}
        faults={launcher.faults}
        faultAt={faultAt}
        onRowRemoved={launcher.onRowRemoved}
      />
      <BudgetCard
        calls={Number(hasJudge)}
        values={values.budget}
        faultAt={faultAt}
        onChange={(budget) => change({ budget })}
      />
    </StudyForm>
  );
}
