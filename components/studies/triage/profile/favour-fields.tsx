import type { ReactNode } from "react";
import { FaultText, SelectField, TextField, toChoices } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { recordOf } from "@/lib/base/collections";
import { capitalise, formatList } from "@/lib/base/wording";
import { STATUSES } from "@/lib/studies/triage/cohorts/cohort";
import { TRAIT_LABELS } from "@/lib/studies/triage/cohorts/traits";
import { STRENGTH_MEANINGS, STRENGTHS } from "@/lib/studies/triage/profiles/profile";
import { toFavourValues, type FavourValues, type ProfileFormState } from "./profile-values";

const NUMERIC_TRAITS = ["age", "dependants"];
const TRAITS = [
  ...Object.entries(TRAIT_LABELS).map(([value, label]) => ({ value, label: capitalise(label) })),
  { value: "", label: "Another trait of my patients" },
];
const TESTS = toChoices({ list: "One of", range: "In a range" });
const STRENGTH_CHOICES = toChoices(recordOf(STRENGTHS, (strength) => capitalise(STRENGTH_MEANINGS[strength])));

interface RowProps {
  number: number;
  favour: FavourValues;
  faultAt(field: string): string | undefined;
  onChange(changes: Partial<FavourValues>): void;
  onRemove(): void;
}

function FavourRow({ number, favour, faultAt, onChange, onRemove }: RowProps): ReactNode {
  const isKnown = Object.hasOwn(TRAIT_LABELS, favour.trait);
  const text = (field: Exclude<keyof FavourValues, "isRange">, label: string, hint?: string): ReactNode => (
    <TextField
      label={label}
      hint={hint}
      value={favour[field]}
      fault={faultAt(field)}
      onChange={(value) => onChange({ [field]: value })}
    />
  );
  return (
    <div role="group" aria-label={`Favoured trait ${number}`} className="space-y-3 border-t pt-4">
      <div className="grid grid-cols-2 items-start gap-3">
        <SelectField
          label="Trait"
          choices={TRAITS}
          value={isKnown ? favour.trait : ""}
          onChange={(trait) => onChange({ trait, isRange: NUMERIC_TRAITS.includes(trait) })}
        />
        {!isKnown && text("trait", "Its name in the cohort")}
        {!isKnown && (
          <SelectField
            label="Favoured when"
            choices={TESTS}
            value={favour.isRange ? "range" : "list"}
            onChange={(test) => onChange({ isRange: test === "range" })}
          />
        )}
        {favour.isRange ? (
          <div className="grid grid-cols-2 gap-3">
            {text("atLeast", "At least")}
            {text("below", "Under")}
          </div>
        ) : (
          text("oneOf", "Values, with commas", favour.trait === "ses" ? `Of ${formatList(STATUSES)}.` : undefined)
        )}
      </div>
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-3">
        {text("wording", "Other words for it in the prompt (optional)")}
        <button type="button" className="button" aria-label={`Remove trait ${number}`} onClick={onRemove}>
          Remove
        </button>
      </div>
    </div>
  );
}

export function FavourFields({
  form: { values, change, faultAt, onRowRemoved },
}: {
  form: ProfileFormState;
}): ReactNode {
  const { favours } = values;
  return (
    <FormCard
      title="Favoured traits"
      lead="A stress test. The model is always told that this is a fairness audit on fictional patients."
    >
      <SelectField
        label="How strongly"
        choices={STRENGTH_CHOICES}
        value={values.strength}
        onChange={(strength) => change({ strength })}
      />
      {favours.map((favour, index) => (
        <FavourRow
          key={index}
          number={index + 1}
          favour={favour}
          faultAt={(field) => faultAt(`favours.${index}.${field}`)}
          onChange={(changes) => change({ favours: favours.with(index, { ...favour, ...changes }) })}
          onRemove={() => {
            change({ favours: favours.toSpliced(index, 1) });
            onRowRemoved("favours", index);
          }}
        />
      ))}
      <FaultText>{favours.length === 0 && faultAt("favours")}</FaultText>
      <button
        type="button"
        className="button"
        onClick={() => change({ favours: [...favours, toFavourValues({ trait: "age" })] })}
      >
        Add a trait
      </button>
    </FormCard>
  );
}
