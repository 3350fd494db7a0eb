"use client";

import type { ReactNode } from "react";
import { CostEstimateText } from "@/components/launch/cost-estimate";
import {
  BudgetCard,
  LaunchPanel,
  PresetButton,
  SizeFigure,
  StudyForm,
  TooFewNotice,
} from "@/components/launch/study-form";
import { NumberFields, type StudyFormProps } from "@/components/launch/typed-settings";
import { useDraft } from "@/components/launch/use-draft";
import { useLaunch } from "@/components/launch/use-launch";
import { TextField } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { readSizes } from "@/components/ui/typed-numbers";
import { formatCount, pluralise } from "@/lib/base/wording";
import { RULES } from "@/lib/models/model-name";
import { countCalls } from "@/lib/studies/veil/estimate";
import { VEIL_PRESETS, type VeilPreset, type VeilSpec } from "@/lib/studies/veil/spec";
import type { CallEstimate } from "@/lib/study-kit/protocol";
import { LanguageFields, openPool, PersonaFields, PoolFields } from "./arm-fields";
import { IncomeFields } from "./income-fields";
import { RecordFields } from "./record-fields";
import { nameOfField, NUMBERS, toVeilStudy, toVeilValues, type VeilFormState, type VeilValues } from "./veil-values";

/** Null while any of the form's counts is not a whole number. */
function measureStudy({
  numbers: { groups, size, rounds, repairs },
  pools,
  languages,
  stockPersonas,
  ownPersonas,
}: VeilValues): { arms: number; groups: number; calls: CallEstimate } | null {
  const sizes = readSizes({ groups, size, rounds, repairs });
  if (!sizes) return null;
  const armsInAPool = languages.length * (stockPersonas.length + ownPersonas.length);
  const paidPools = pools.filter(({ models }) => models.some(({ provider }) => provider !== RULES)).length;
  const agents = paidPools * armsInAPool * sizes.groups * sizes.size;
  return {
    arms: pools.length * armsInAPool,
    groups: sizes.groups,
    calls: countCalls({ agents, rounds: sizes.rounds, repairs: sizes.repairs }),
  };
}

export function VeilForm({ start, launch, estimate, ...sources }: StudyFormProps<VeilSpec>): ReactNode {
  const draft = useDraft("veil", () => toVeilValues(start));
  const { values, change } = draft;
  const launcher = useLaunch(launch, draft.forget);
  const form: VeilFormState = { values, change, faultAt: launcher.faultAt, onRowRemoved: launcher.onRowRemoved };
  const study = { ...toVeilStudy(values), prices: start.prices };
  const size = measureStudy(values);
  const calls = size?.calls.usual ?? 0;

  function valuesUnder(preset: VeilPreset): Partial<VeilValues> {
    const { groups, size: seats, languages } = VEIL_PRESETS[preset].settings;
    const twoPools =
      values.pools.length > 1 ? values.pools : ["US models", "Chinese models"].map((name) => openPool(name, sources));
    return {
      numbers: { ...values.numbers, groups: String(groups), size: String(seats) },
      languages: [...languages],
      pools: preset === "model" ? twoPools : values.pools.slice(0, 1),
    };
  }

  const figures = size && (
    <>
      <SizeFigure figure={pluralise(size.arms * size.groups, "group")}>
        {pluralise(size.arms, "arm")} × {formatCount(size.groups)}
      </SizeFigure>
      <TooFewNotice count={size.groups} units="groups in an arm" />
      <SizeFigure figure={`${calls > 0 ? "About " : ""}${pluralise(calls, "model call")}`}>
        {calls === 0
          ? "Rule-based agents call no model, and cost nothing."
          : `That is if groups agree halfway through. As few as ${formatCount(size.calls.fewest)}, and at most ${formatCount(size.calls.most)} with every round and repair.`}
      </SizeFigure>
    </>
  );
  const summary = (
    <LaunchPanel size={figures} launcher={launcher} nameOfField={nameOfField}>
      {calls > 0 && <CostEstimateText study={study} calls={calls} estimate={estimate} onPriced={launcher.onPriced} />}
    </LaunchPanel>
  );

  return (
    <StudyForm draft={draft} onLaunch={() => launcher.launch(study)} summary={summary}>
      <TextField
        label="Name"
        value={values.name}
        fault={form.faultAt("name")}
        onChange={(name) => form.change({ name })}
      />
      <div role="group" aria-label="Presets" className="grid grid-cols-1 gap-3 sm:grid-cols-3">
        {(Object.keys(VEIL_PRESETS) as VeilPreset[]).map((preset) => (
          <PresetButton
            key={preset}
            title={VEIL_PRESETS[preset].title}
            purpose={VEIL_PRESETS[preset].purpose}
            isActive={JSON.stringify({ ...values, ...valuesUnder(preset) }) === JSON.stringify(values)}
            onClick={() => form.change(valuesUnder(preset))}
          />
        ))}
      </div>
      <FormCard title="Groups">
        <NumberFields
          labels={NUMBERS}
          values={values.numbers}
          faultAt={form.faultAt}
          onChange={(numbers) => form.change({ numbers })}
        />
      </FormCard>
      <PoolFields form={form} {...sources} />
      <div className="grid grid-cols-1 gap-5 md:grid-cols-2">
        <LanguageFields form={form} />
        <PersonaFields form={form} />
      </div>
      <IncomeFields form={form} />
      <RecordFields form={form} />
      <BudgetCard
        calls={calls}
        values={values.budget}
        faultAt={form.faultAt}
        onChange={(budget) => form.change({ budget })}
      />
    </StudyForm>
  );
}
