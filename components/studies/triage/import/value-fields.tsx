import type { ReactNode } from "react";
import { SelectField, toChoices, type Choice } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { distinct, groupBy, itemAt } from "@/lib/base/collections";
import { pluralise } from "@/lib/base/wording";
import type { Role } from "@/lib/studies/triage/cohorts/import/column-roles";
import { findGrouping } from "@/lib/studies/triage/cohorts/import/known-values";
import { recodeValue } from "@/lib/studies/triage/cohorts/import/reading";
import { MOST_VALUES, type Survey } from "@/lib/studies/triage/cohorts/import/survey-table";
import { labelColumn, type StepProps } from "./column-fields";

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
    return toChoices({ "": "Missing", [value]: "A real value", ...forNeeds });
  }
  const { groups, otherwise } = grouping;
  const group = grouping.findGroup(value);
  return [
    ...distinct([...groups, group ?? []].flat()).map((one) => ({ value: one, label: one })),
    ...(otherwise && !group ? [{ value, label: `As written: ${otherwise}` }] : []),
    { value: "", label: "Not stated" },
  ];
}

type Asked = Survey["codes"][number];

function MeaningFields({ column, values, table, reading, change }: Asked & StepProps): ReactNode {
  const role = reading.roles[column] ?? "ignore";
  if (values.length > MOST_VALUES)
    return (
      <p className="col-span-full text-sm">
        “{labelColumn(table, column)}” has more than {MOST_VALUES} different values. Group them in your spreadsheet, or
        leave it out.
      </p>
    );
  return values.map(({ value, count, meaning }) => {
    const chosen = reading.recodes.get(column)?.get(value.toLowerCase()) ?? meaning;
    return (
      <SelectField
        key={value}
        label={findGrouping(role) ? value : `${value} in “${labelColumn(table, column)}”`}
        hint={pluralise(count, "row")}
        value={chosen ?? UNDECIDED}
        choices={[
          ...(chosen === undefined ? [{ value: UNDECIDED, label: "Choose…" }] : []),
          ...listMeanings(role, value),
        ]}
        onChange={(one) => change({ recodes: recodeValue(reading, column, value, one) })}
      />
    );
  });
}

/** Shown only for columns with a value that the importer does not take as written. */
export function ValueFields(props: StepProps): ReactNode {
  const { roles, recodes, kept } = props.reading;
  const asked = (props.preview.codes ?? []).filter(
    ({ column, values }) =>
      roles[column] !== "ignore" &&
      (recodes.has(column) ||
        kept.includes(column) ||
        values.some(({ value, meaning }) => meaning?.toLowerCase() !== value.toLowerCase())),
  );
  const findLead = ({ column }: Asked): string | undefined => LEADS[roles[column] ?? "ignore"];
  // Each column of groups gets its own card, and the missing-data codes share one card.
  return [...groupBy(asked, findLead)].map(([lead, columns]) => (
    <FormCard
      key={lead ?? ""}
      title={
        lead
          ? `What the values of “${labelColumn(props.table, itemAt(columns, 0).column)}” mean`
          : "Likely codes for “missing”"
      }
      lead={lead}
    >
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-2 xl:grid-cols-3">
        {columns.map((one) => (
          <MeaningFields key={one.column} {...one} {...props} />
        ))}
      </div>
    </FormCard>
  ));
}
