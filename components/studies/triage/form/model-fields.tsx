import type { ReactNode } from "react";
import { ModelPicker, type ModelSources } from "@/components/launch/model-picker";
import { pickedFrom, pickedName } from "@/components/launch/picked-model";
import { SamplingDisclosure } from "@/components/launch/sampling-fields";
import { TextField, Tick } from "@/components/ui/fields";
import { RULES } from "@/lib/models/model-name";
import { EFFORTS } from "@/lib/models/sampling";
import { SEATS, type Seat, type Speaker } from "@/lib/studies/triage/protocol/debate";
import { seatIn, type FormState, type SeatValues } from "./form-values";
import { findTemperatureSeat, hasLanguageModel } from "./levels";
import { MoreChoices, MoreLevels } from "./more-levels";

const EFFORT_LEVELS = EFFORTS.map((value) => ({ value, label: value }));

/** The first seat's levels are every seat's if all seats start on one model, and a tick changes that. */
function MoreModels({ form, seat, ...sources }: ModelSources & { form: FormState; seat: Seat }): ReactNode {
  const { values, change } = form;
  const { model: shared, "first.model": own, ...others } = values.moreLevels;
  const factor = shared ? "model" : (`${seat}.model` as const);
  const isAlike = SEATS.every(
    (one) => pickedName(values[one]) === pickedName(values.first) && !values.moreLevels[`${one}.model`],
  );
  const provider =
    values[seat].provider === RULES
      ? sources.providers.find(({ state }) => state !== "not-set")?.name
      : values[seat].provider;
  return (
    <div>
      <MoreLevels
        {...{ form, factor }}
        startsAs={seat === "first" && isAlike ? "model" : factor}
        suggest={() => (provider ? `${provider}:` : RULES)}
      >
        {({ label, value, fault, onChange }) => (
          <fieldset className="space-y-2">
            <legend className="text-sm text-muted">{label}</legend>
            <ModelPicker
              value={pickedFrom(value)}
              fault={fault}
              onChange={(picked) => onChange(pickedName(picked))}
              {...sources}
            />
          </fieldset>
        )}
      </MoreLevels>
      {seat === "first" && (shared ?? own) && (
        <Tick
          checked={shared !== undefined}
          onChange={() => change({ moreLevels: { ...others, [shared ? "first.model" : "model"]: shared ?? own } })}
        >
          Every agent runs on these
        </Tick>
      )}
    </div>
  );
}

function MoreTemperatures({ form, seat }: { form: FormState; seat: Seat }): ReactNode {
  const isCompared = form.values.moreLevels.temperature !== undefined;
  const note = isCompared && (
    <p className="text-[0.8125rem] text-muted">The compared temperatures are every agent’s.</p>
  );
  if (seat !== findTemperatureSeat(form.values)) return note;
  return (
    <>
      <MoreLevels form={form} factor="temperature" suggest={() => ""}>
        {(field) => <TextField inputMode="decimal" {...field} />}
      </MoreLevels>
      {note}
    </>
  );
}

interface Props extends ModelSources {
  form: FormState;
  speaker: Speaker;
  /** Shown in place of the sampling settings where no language model runs. */
  ifRuleBased: ReactNode;
}

export function ModelFields({ form, speaker, ifRuleBased, ...sources }: Props): ReactNode {
  const values = seatIn(form.values, speaker);
  const seat = speaker === "mediator" ? null : speaker;
  const change = (changes: Partial<SeatValues>): void =>
    form.change({ [speaker]: { ...values, ...changes }, ...(!seat && { isMediatorSet: true }) });
  const faultAt = (field: string): string | undefined => form.faultAt(`${speaker}.${field}`);
  const under = seat && {
    temperature: <MoreTemperatures form={form} seat={seat} />,
    effort: <MoreChoices form={form} factor={`${seat}.effort`} choices={EFFORT_LEVELS} />,
  };
  return (
    <div className="space-y-3">
      {seat && seat !== "first" && form.values.moreLevels.model ? (
        <p className="text-sm text-muted">In each arm, it runs on the first agent’s model.</p>
      ) : (
        <>
          <ModelPicker value={values} fault={faultAt("model")} onChange={change} {...sources} />
          {seat && <MoreModels form={form} seat={seat} {...sources} />}
        </>
      )}
      {(seat ? hasLanguageModel(form.values, seat) : values.provider !== RULES) ? (
        <SamplingDisclosure values={values} faultAt={faultAt} onChange={change} under={under ?? undefined}>
          What you leave empty comes from each profile, or else is not sent.
        </SamplingDisclosure>
      ) : (
        ifRuleBased
      )}
    </div>
  );
}
