import type { ReactNode } from "react";
import { RoleMarker } from "@/components/charts/role-marker";
import type { ModelSources } from "@/components/launch/model-picker";
import { UnreadNotice } from "@/components/studies/triage/profile/unread-notice";
import { FaultText, SelectField, Tick, toggled } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { capitalise } from "@/lib/base/wording";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import type { Seat } from "@/lib/studies/triage/protocol/seats";
import type { ProfileChoice } from "@/lib/studies/triage/protocol/spec";
import { getMediator, LABELS, locateSeat, profileName, type FormState, type SeatValues } from "./form-values";
import { ModelFields } from "./model-fields";

/** A stored profile, chosen by its name, or an earlier batch's own copy of one. */
export interface ProfileOption {
  choice: ProfileChoice;
  profile: Profile;
}

interface Props extends ModelSources {
  form: FormState;
  options: ProfileOption[];
}

function labelProfile(choice: ProfileChoice): string {
  return capitalise(profileName(choice)) + (typeof choice === "string" ? "" : " (as it ran)");
}

/** Compares by name, since a restored draft holds a copy of the profile and not the same object. */
function findChosen({ profiles }: SeatValues, choice: ProfileChoice): ProfileChoice | undefined {
  return profiles.find((chosen) => typeof chosen === typeof choice && profileName(chosen) === profileName(choice));
}

function Unread({ values, options }: Pick<Props, "options"> & { values: SeatValues }): ReactNode {
  return (
    <UnreadNotice profiles={options.flatMap(({ choice, profile }) => (findChosen(values, choice) ? profile : []))} />
  );
}

interface SeatProps extends Props {
  seat: Seat;
  lead?: string;
  values: SeatValues;
  onChange(changes: Partial<SeatValues>): void;
}

export function SeatFields({ form, seat, lead, values, onChange, options, ...sources }: SeatProps): ReactNode {
  return (
    <FormCard title={LABELS[seat]} lead={lead}>
      <div role="group" aria-label="Profiles" className="grid grid-cols-2 gap-x-3">
        {options.map(({ choice, profile }, index) => (
          <Tick
            key={index}
            checked={findChosen(values, choice) !== undefined}
            onChange={() => onChange({ profiles: toggled(values.profiles, findChosen(values, choice) ?? choice) })}
          >
            <RoleMarker role={profile.kind} />
            <span className="min-w-0 wrap-anywhere">{labelProfile(choice)}</span>
          </Tick>
        ))}
      </div>
      <FaultText>{form.faultAt(`${locateSeat(form.values, seat)}.profiles`)}</FaultText>
      <ModelFields
        {...{ form, seat, values, onChange }}
        ifRuleBased={<Unread values={values} options={options} />}
        {...sources}
      />
    </FormCard>
  );
}

export function MediatorFields({ form, options, ...sources }: Props): ReactNode {
  const values = form.values.mediator;
  return (
    <FormCard
      title="Mediator"
      lead="Reads the debate, and writes the joint allocation when the finals differ. It uses the first agent’s model until you choose one here."
    >
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <SelectField
          label="Profile"
          choices={options.map(({ choice }, index) => ({ value: String(index), label: labelProfile(choice) }))}
          value={String(options.findIndex(({ choice }) => findChosen(values, choice)))}
          fault={form.faultAt("mediator.profile")}
          onChange={(index) =>
            form.change({ mediator: { ...values, profiles: [options[Number(index)]?.choice ?? "baseline"] } })
          }
        />
        <ModelFields
          form={form}
          seat={null}
          values={getMediator(form.values)}
          onChange={(changes) =>
            form.change({ mediator: { ...getMediator(form.values), ...changes }, isMediatorSet: true })
          }
          ifRuleBased={<Unread values={values} options={options} />}
          {...sources}
        />
      </div>
    </FormCard>
  );
}
