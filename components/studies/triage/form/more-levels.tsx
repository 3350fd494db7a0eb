import type { ReactNode } from "react";
import { FaultText, SelectField, type Choice } from "@/components/ui/fields";
import { capitalise } from "@/lib/base/wording";
import { MOST_ARMS, nameFactor, type Factor } from "@/lib/studies/triage/protocol/factors";
import type { FormState } from "./form-values";
import { getFirstLevel } from "./levels";

export interface LevelField {
  label: string;
  value: string;
  fault?: string;
  onChange(value: string): void;
}

interface Props {
  form: FormState;
  factor: Factor;
  /** What a new level starts as. Null if no other level exists. */
  suggest(taken: string[]): string | null;
  /** The factor to start, if not `factor` itself. */
  startsAs?: Factor;
  children(field: LevelField): ReactNode;
}

/** "Compare several…" under a setting, and then a field for each further level. */
export function MoreLevels({ form, factor, suggest, startsAs = factor, children }: Props): ReactNode {
  const { values, change, faults, onRowRemoved } = form;
  const more = values.moreLevels[factor] ?? [];
  const name = nameFactor(factor);
  const setMore = (levels: string[], of: Factor = factor): void =>
    change({ moreLevels: { ...values.moreLevels, [of]: levels.length > 0 ? levels : undefined } });
  const findFault = (field: string): string | undefined => faults.find((fault) => fault.field === field)?.message;
  const next = more.length + 1 < MOST_ARMS ? suggest([getFirstLevel(values, factor) ?? "", ...more]) : null;
  return (
    <div className="space-y-2 pt-1">
      <FaultText>{findFault(`vary.${factor}.0`)}</FaultText>
      {more.map((value, index) => (
        <div key={index} className="space-y-1 border-l-2 border-accent pl-3">
          {children({
            label: `${capitalise(name)}, level ${index + 2}`,
            value,
            fault: findFault(`vary.${factor}.${index + 1}`),
            onChange: (level) => setMore(more.with(index, level)),
          })}
          <button
            type="button"
            className="link text-[0.8125rem]"
            onClick={() => {
              setMore(more.toSpliced(index, 1));
              onRowRemoved(`vary.${factor}`, index + 1);
            }}
          >
            Remove<span className="sr-only">{` level ${index + 2} of the ${name}`}</span>
          </button>
        </div>
      ))}
      <FaultText>{findFault(`vary.${factor}`)}</FaultText>
      {next !== null && (
        <button
          type="button"
          className="link block text-left text-[0.8125rem]"
          onClick={() => setMore([...more, next], startsAs)}
        >
          {more.length > 0 ? "Add another" : "Compare several…"}
          <span className="sr-only"> ({name})</span>
        </button>
      )}
    </div>
  );
}

export function MoreChoices({ choices, ...props }: Pick<Props, "form" | "factor"> & { choices: Choice[] }): ReactNode {
  return (
    <MoreLevels {...props} suggest={(taken) => choices.find(({ value }) => !taken.includes(value))?.value ?? null}>
      {(field) => <SelectField choices={choices} {...field} />}
    </MoreLevels>
  );
}
