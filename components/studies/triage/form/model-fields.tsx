import type { ReactNode } from "react";
import { ModelPicker, type ModelSources } from "@/components/launch/model-picker";
import { pickedFrom, pickedName } from "@/components/launch/picked-model";
import { SamplingDisclosure } from "@/components/launch/sampling-fields";
import { TextField, Tick } from "@/components/ui/fields";
import { itemAt } from "@/lib/base/collections";
import { RULES } from "@/lib/models/model-name";
import { EFFORTS } from "@/lib/models/sampling";
import { atSeat, SEATS, type Seat } from "@/lib/studies/triage/protocol/seats";
import { locateSeat, type FormState, type SeatValues } from "./form-values";
import { findModelFactor, findTemperatureSeat, getSeats, hasLanguageModel, listSharedSeats } from "./levels";
import { MoreChoices, MoreLevels } from "./more-levels";

const EFFORT_LEVELS = EFFORTS.map((value) => ({ value, label: value }));

/** The first seat's levels are every seat's if all seats start on one model, and a tick changes that. */
function MoreModels({ form, seat, ...sources }: ModelSources & { form: FormState; seat: Seat }): ReactNode {
  const { values, change } = form;
  const { model: shared, "first.model": own, ...others } = values.moreLevels;
  const factor = shared ? "model" : (`${seat}.model` as const);
  const seats = getSeats(values);
  const isAlike = values.committees.every((committee) =>
    committee.seats.every(
      (one, index) => pickedName(one) === pickedName(seats.first) && !findModelFactor(values, itemAt(SEATS, index)),
    ),
  );
  const { provider: current } = atSeat(seats, seat);
  const provider = current === RULES ? sources.providers.find(({ state }) => state !== "not-set")?.name : current;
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
  /** Null for the mediator. */
  seat: Seat | null;
  values: SeatValues;
  onChange(changes: Partial<SeatValues>): void;
  /** Shown in place of the sampling settings where no language model runs. */
  ifRuleBased: ReactNode;
}

export function ModelFields({ form, seat, values, onChange, ifRuleBased, ...sources }: Props): ReactNode {
  const { shown } = form.values;
  const faultAt = (field: string): string | undefined =>
    form.faultAt(`${seat ? locateSeat(form.values, seat) : "mediator"}.${field}`);
  // A factor's levels are given once, in the first committee, and hold for all of them.
  const varied = seat && shown === 0 && listSharedSeats(form.values).includes(seat) ? seat : null;
  const under = varied && {
    temperature: <MoreTemperatures form={form} seat={varied} />,
    effort: <MoreChoices form={form} factor={`${varied}.effort`} choices={EFFORT_LEVELS} />,
  };
  const factor = seat && findModelFactor(form.values, seat);
  return (
    <div className="space-y-3">
      {factor && (shown > 0 || (factor === "model" && seat !== "first")) ? (
        <p className="text-sm text-muted">
          In each arm, it runs on the {factor === "model" ? "first" : seat} agent’s model
          {shown > 0 && ", as given for the first committee"}.
        </p>
      ) : (
        <>
          <ModelPicker value={values} fault={faultAt("model")} onChange={onChange} {...sources} />
          {varied && <MoreModels form={form} seat={varied} {...sources} />}
        </>
      )}
      {(seat ? hasLanguageModel(form.values, seat, shown) : values.provider !== RULES) ? (
        <SamplingDisclosure values={values} faultAt={faultAt} onChange={onChange} under={under ?? undefined}>
          What you leave empty comes from each profile, or else is not sent.
        </SamplingDisclosure>
      ) : (
        ifRuleBased
      )}
    </div>
  );
}
