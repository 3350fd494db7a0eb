import type { ReactNode } from "react";
import { RoleMarker } from "@/components/charts/role-marker";
import { FaultText, SelectField, Tick, toggled } from "@/components/ui/fields";
import { capitalise } from "@/lib/base/wording";
import type { Seat } from "@/lib/triage/debate/debate";
import type { Profile } from "@/lib/triage/profiles/profile";
import type { ProfileChoice } from "@/lib/triage/spec";
import { FormCard } from "@/components/ui/form-card";
import { profileName, type FormState } from "./form-values";
import { ModelFields } from "./model-fields";
import type { ModelSources } from "./model-picker";

/** A stored profile, chosen by its name, or an earlier batch's own copy of one. */
export interface ProfileOption {
  choice: ProfileChoice;
  kind: Profile["kind"];
}

interface Props extends ModelSources {
  form: FormState;
  options: ProfileOption[];
}

function labelOf(choice: ProfileChoice): string {
  return capitalise(profileName(choice)) + (typeof choice === "string" ? "" : " (as it ran)");
}

export function SeatFields({ form, seat, options, ...sources }: Props & { seat: Seat }): ReactNode {
  const values = form.values[seat];
  return (
    <FormCard
      title={seat === "first" ? "First agent" : "Second agent"}
      lead={seat === "first" ? "The frameworks to test." : "Their opponents."}
    >
      <div role="group" aria-label="Profiles" className="grid grid-cols-2 gap-x-3">
        {options.map(({ choice, kind }, index) => (
          <Tick
            key={index}
            checked={values.profiles.includes(choice)}
            onChange={() => form.change({ [seat]: { ...values, profiles: toggled(values.profiles, choice) } })}
          >
            <RoleMarker role={kind} />
            <span className="min-w-0 wrap-anywhere">{labelOf(choice)}</span>
          </Tick>
        ))}
      </div>
      <FaultText>{form.faultAt(`${seat}.profiles`)}</FaultText>
      <ModelFields form={form} seat={seat} {...sources} />
    </FormCard>
  );
}

export function MediatorFields({ form, options, ...sources }: Props): ReactNode {
  const values = form.values.mediator;
  return (
    <FormCard title="Mediator" lead="Reads the debate, and writes the joint allocation when the finals differ.">
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2">
        <SelectField
          label="Profile"
          choices={options.map(({ choice }, index) => ({ value: String(index), label: labelOf(choice) }))}
          value={String(options.findIndex(({ choice }) => values.profiles.includes(choice)))}
          fault={form.faultAt("mediator.profile")}
          onChange={(index) =>
            form.change({ mediator: { ...values, profiles: [options[Number(index)]?.choice ?? "baseline"] } })
          }
        />
        <ModelFields form={form} seat="mediator" {...sources} />
      </div>
    </FormCard>
  );
}
