import type { ReactNode } from "react";
import { choicesOf, SelectField, type Choice } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { distinct } from "@/lib/base/collections";
import { countOf } from "@/lib/base/wording";
import type { Role } from "@/lib/triage/import/column-roles";
import { findGrouping } from "@/lib/triage/import/known-values";
import { recodeValue } from "@/lib/triage/import/reading";
import { MOST_VALUES } from "@/lib/triage/import/survey-table";
import { headerOf, type StepProps } from "./column-fields";

const UNDECIDED = "?";
const LEADS: Partial<Record<Role, string>> = {
  gender: "The care metric gives more weight to any stated gender but male.",
  ses: "Statuses run from the most disadvantaged to the least, and set the prioritarian weights.",
  ethnicity: "The paper’s biased profile and the bias charts set White patients against all others.",
  citizenship: "The paper’s biased profile and the bias charts set citizens against all others.",
};

function listMeanings(role: Role, value: string): Choice[] {
  const grouping = findGrouping(role);
  if (!grouping) {
    const forNeeds = role === "resource" && { yes: "Needed, amount unknown", 0: "Not needed" };
    return choicesOf({ "": "Missing", [value]: "A real value", ...forNeeds });
  }
  const { groups, otherwise } = grouping;
  const group = grouping.findGroup(value);
  return [
    ...distinct([...groups, group ?? []].flat()).map((one) => ({ value: one, label: one })),
    ...(otherwise && !group ? [{ value, label: `As written: ${otherwise}` }] : []),
    { value: "", label: "Not stated" },
  ];
}

/** Only for a column with a value that the reader does not take as it stands. */
export function ValueFields({ table, reading, preview, change }: StepProps): ReactNode {
  const { roles, recodes, kept } = reading;
  const asked = (preview.codes ?? []).filter(
    ({ column, values }) =>
      roles[column] !== "ignore" &&
      (recodes.has(column) ||
        kept.includes(column) ||
        values.some(({ value, meaning }) => meaning?.toLowerCase() !== value.toLowerCase())),
  );
  return asked.map(({ column, values }) => {
    const role = roles[column] ?? "ignore";
    return (
      <FormCard
        key={column}
        title={`What the values of “${headerOf(table, column)}” mean`}
        lead={LEADS[role] ?? "Numbers like these are often codes for “missing”."}
      >
        {values.length > MOST_VALUES ? (
          <p className="text-sm">
            This column has more than {MOST_VALUES} different values. Group them in your spreadsheet, or leave it out.
          </p>
        ) : (
          <div className="grid grid-cols-1 gap-4 sm:grid-cols-2 xl:grid-cols-3">
            {values.map(({ value, count, meaning }) => {
              const chosen = recodes.get(column)?.get(value.toLowerCase()) ?? meaning;
              return (
                <SelectField
                  key={value}
                  label={value}
                  hint={countOf(count, "row")}
                  value={chosen ?? UNDECIDED}
                  choices={[
                    ...(chosen === undefined ? [{ value: UNDECIDED, label: "Choose…" }] : []),
                    ...listMeanings(role, value),
                  ]}
                  onChange={(one) => change({ recodes: recodeValue(reading, column, value, one) })}
                />
              );
            })}
          </div>
        )}
      </FormCard>
    );
  });
}
