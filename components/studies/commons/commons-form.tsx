"use client";

import type { ReactNode } from "react";
import { sentBudget, toBudgetValues, type BudgetValues } from "@/components/batch/budget-fields";
import { CostEstimateText } from "@/components/launch/cost-estimate";
import { ModelPicker } from "@/components/launch/model-picker";
import { pickedFrom, pickedName, type PickedModel } from "@/components/launch/picked-model";
import {
  SamplingDisclosure,
  sentSampling,
  typedSampling,
  type SamplingValues,
} from "@/components/launch/sampling-fields";
import { BudgetCard, LaunchPanel, SizeFigure, StudyForm, TooFewNotice } from "@/components/launch/study-form";
import { NumberFields, sentNumbers, typedNumbers, type StudyFormProps } from "@/components/launch/typed-settings";
import { useDraft } from "@/components/launch/use-draft";
import { useLaunch } from "@/components/launch/use-launch";
import { FaultText, SelectField, TextField, Tick, toChoices, toggled } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { capitalise, formatCount, pluralise } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import { estimateCalls, resolveCommons } from "@/lib/studies/commons/design";
import { commonsSpecSchema, CONTROLS, OBJECTIVES, type CommonsSpec } from "@/lib/studies/commons/spec";

const NUMBERS = {
  searches: { label: "Searches", hint: "Independent ones in each arm." },
  experiments: { label: "Experiments", hint: "The changes that a researcher may try." },
  repeats: { label: "Repeats", hint: "The syntheses that judge each change." },
  fresh: { label: "Fresh syntheses", hint: "The winner is reported from these." },
  refinements: { label: "Refinements", hint: "Of each policy, at the start." },
  tries: { label: "Tries", hint: "For a policy that fails its trial." },
  seed: { label: "Seed" },
  concurrency: { label: "Calls at once" },
};

const GAME_WORDS = {
  cleanup: "Cleanup: ten agents, and a river to clean",
  gathering: "Gathering: four agents, and apples that return",
};
const FEEDBACK_WORDS = { dense: "Dense: reward and social metrics", sparse: "Sparse: the mean reward" };
const TICKS = {
  efficiency: "Efficiency: the reward of all",
  maximin: "Maximin: the return of the worst-off",
  "prompt-only": "A researcher who may change only the prompt",
  untouched: "The untouched pipeline",
};
const ROLE_LEADS = { researcher: "It changes the pipeline.", synthesiser: "It writes the policies." };

interface CommonsValues extends Record<"name" | "game" | "feedback", string> {
  objectives: string[];
  controls: string[];
  researcher: PickedModel;
  synthesiser: PickedModel;
  numbers: Record<keyof typeof NUMBERS, string>;
  sampling: SamplingValues;
  budget: BudgetValues;
}

export function CommonsForm({ start, launch, estimate, ...sources }: StudyFormProps<CommonsSpec>): ReactNode {
  const draft = useDraft<CommonsValues>("commons", () => ({
    name: start.name,
    game: start.game,
    feedback: start.feedback,
    objectives: start.objectives,
    controls: start.controls,
    researcher: pickedFrom(start.researcher ?? start.model),
    synthesiser: pickedFrom(start.synthesiser ?? start.model),
    numbers: typedNumbers(NUMBERS, start),
    sampling: typedSampling(start),
    budget: toBudgetValues(start.budget),
  }));
  const { values, change } = draft;
  const launcher = useLaunch(launch, draft.forget);
  const { faultAt } = launcher;
  const { researcher, synthesiser, numbers, sampling, budget, ...choices } = values;
  const isRuleBased = researcher.provider === RULES && synthesiser.provider === RULES;
  const design = { kind: "commons", ...choices, ...sentNumbers(numbers) };
  const study = {
    ...design,
    researcher: pickedName(researcher),
    synthesiser: pickedName(synthesiser),
    ...sentSampling(sampling),
    budget: sentBudget(budget),
    prices: start.prices,
  };
  // The size does not depend on which model it is, or on the batch's name.
  const sized = commonsSpecSchema.safeParse({
    ...design,
    name: undefined,
    model: isRuleBased ? RULES : "any:model",
  }).data;
  const snapshot = sized && resolveCommons(sized);
  const calls = snapshot && estimateCalls(snapshot);

  const size = snapshot && calls && (
    <>
      <SizeFigure figure={pluralise(snapshot.arms.length * snapshot.searches, "search", "searches")}>
        {pluralise(snapshot.arms.length, "arm")} × {snapshot.searches}
      </SizeFigure>
      <TooFewNotice count={snapshot.searches} units="searches in an arm" />
      <SizeFigure figure={pluralise(calls.usual, "model call")}>
        {isRuleBased
          ? "The rule-based search calls no model, and costs nothing."
          : `At most ${formatCount(calls.most)}, since a researcher may raise the refinements and tries.`}
      </SizeFigure>
    </>
  );
  const summary = (
    <LaunchPanel
      size={size}
      launcher={launcher}
      nameOfField={(field) => NUMBERS[field as keyof typeof NUMBERS]?.label ?? field.replaceAll(".", ", ")}
    >
      {calls && !isRuleBased && (
        <CostEstimateText study={study} calls={calls.usual} estimate={estimate} onPriced={launcher.onPriced} />
      )}
    </LaunchPanel>
  );

  return (
    <StudyForm draft={draft} onLaunch={() => launcher.launch(study)} summary={summary}>
      <TextField label="Name" value={values.name} fault={faultAt("name")} onChange={(name) => change({ name })} />
      <FormCard title="Game and arms">
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
          <SelectField
            label="Game"
            choices={toChoices(GAME_WORDS)}
            value={values.game}
            onChange={(game) => change({ game })}
          />
          <SelectField
            label="Feedback at the start"
            choices={toChoices(FEEDBACK_WORDS)}
            value={values.feedback}
            onChange={(feedback) => change({ feedback })}
          />
          {(
            [
              ["objectives", OBJECTIVES],
              ["controls", CONTROLS],
            ] as const
          ).map(([field, all]) => (
            <fieldset key={field}>
              <legend className="text-sm font-medium">{capitalise(field)}</legend>
              {all.map((one) => (
                <Tick
                  key={one}
                  checked={values[field].includes(one)}
                  onChange={() => change({ [field]: toggled(values[field], one) })}
                >
                  {TICKS[one]}
                </Tick>
              ))}
              <FaultText>{faultAt(field)}</FaultText>
            </fieldset>
          ))}
        </div>
      </FormCard>
      <div className="grid grid-cols-1 gap-5 md:grid-cols-2">
        {(["researcher", "synthesiser"] as const).map((role) => (
          <FormCard key={role} title={capitalise(role)} lead={ROLE_LEADS[role]}>
            <ModelPicker
              value={values[role]}
              fault={faultAt(role)}
              onChange={(picked) => change({ [role]: picked })}
              {...sources}
            />
          </FormCard>
        ))}
      </div>
      <FormCard title="Size of the search">
        <NumberFields
          labels={NUMBERS}
          values={numbers}
          faultAt={faultAt}
          onChange={(typed) => change({ numbers: typed })}
        />
        {!isRuleBased && (
          <SamplingDisclosure
            values={sampling}
            faultAt={faultAt}
            onChange={(typed) => change({ sampling: { ...sampling, ...typed } })}
          />
        )}
      </FormCard>
      <BudgetCard
        calls={calls?.usual ?? 0}
        values={budget}
        faultAt={faultAt}
        onChange={(typed) => change({ budget: typed })}
      />
    </StudyForm>
  );
}
