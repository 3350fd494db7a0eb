import type { ReactNode } from "react";
import { SelectField, Tick, toChoices, type Choice } from "@/components/ui/fields";
import { CellSelect } from "@/components/ui/grid-controls";

const UNITS = toChoices({ whole: "Whole units", divisible: "Divisible" });

export function UnitsSelect({
  label,
  divisible,
  onChange,
}: {
  label: string;
  divisible: boolean;
  onChange(divisible: boolean): void;
}): ReactNode {
  return (
    <CellSelect
      label={label}
      choices={UNITS}
      value={divisible ? "divisible" : "whole"}
      onChange={(units) => onChange(units === "divisible")}
    />
  );
}

interface Props {
  resources: Choice[];
  equality: string;
  presenceOnly: boolean;
  onEquality(value: string): void;
  onPresenceOnly(isOn: boolean): void;
}

/** The two choices about resources that change how a cohort is scored. */
export function ScoringChoices({ resources, equality, presenceOnly, onEquality, onPresenceOnly }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-end gap-x-8 gap-y-3">
      <SelectField
        label="Gini measures"
        choices={[{ value: "", label: "Need satisfaction" }, ...resources]}
        value={equality}
        onChange={onEquality}
      />
      <Tick checked={presenceOnly} onChange={({ target }) => onPresenceOnly(target.checked)}>
        The amounts needed are not known, so use only the presence scale
      </Tick>
    </div>
  );
}
