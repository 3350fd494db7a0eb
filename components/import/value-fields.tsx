import type { ReactNode } from "react";
import { SelectField } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { distinct } from "@/lib/base/collections";
import { countOf } from "@/lib/base/wording";
import { STATUSES } from "@/lib/triage/cohorts/cohort";
import { GENDERS } from "@/lib/triage/import/known-values";
import { MOST_VALUES } from "@/lib/triage/import/survey-table";
import { headerOf, type StepProps } from "./column-fields";

const UNDECIDED = "?";
const WORDS = {
  gender: { known: GENDERS, lead: "The care metric gives more weight to any stated gender but male." },
  ses: {
    known: STATUSES,
    lead: "Statuses run from the most disadvantaged to the least, and set the prioritarian weights.",
  },
};

/** Only for a column with a value that the reader does not take as it stands. */
export function ValueFields({ table, reading, preview, change }: StepProps): ReactNode {
  const asked = (preview.codes ?? []).filter(
    ({ role, values }) =>
      reading.roles.includes(role) &&
      values.some(
        ({ value, meaning }) => meaning !== value.toLowerCase() || reading.recodes[role].has(value.toLowerCase()),
      ),
  );
  return asked.map(({ role, values }) => (
    <FormCard
      key={role}
      title={`What the values of “${headerOf(table, reading.roles.indexOf(role))}” mean`}
      lead={WORDS[role].lead}
    >
      {values.length > MOST_VALUES ? (
        <p className="text-sm">
          This column has more than {MOST_VALUES} different values. Group them into bands in your spreadsheet, or leave
          it out.
        </p>
      ) : (
        <div className="grid grid-cols-1 gap-4 sm:grid-cols-2 xl:grid-cols-4">
          {values.map(({ value, count, meaning }) => {
            const chosen = reading.recodes[role].get(value.toLowerCase()) ?? meaning;
            return (
              <SelectField
                key={value}
                label={value}
                hint={countOf(count, "row")}
                value={chosen ?? UNDECIDED}
                choices={distinct([...WORDS[role].known, "", chosen ?? UNDECIDED]).map((one) => ({
                  value: one,
                  label: one === UNDECIDED ? "Choose…" : one || "Not stated",
                }))}
                onChange={(one) =>
                  change({
                    recodes: {
                      ...reading.recodes,
                      [role]: new Map(reading.recodes[role]).set(value.toLowerCase(), one),
                    },
                  })
                }
              />
            );
          })}
        </div>
      )}
    </FormCard>
  ));
}
