import { useState, type ReactNode } from "react";
import { PatientTable } from "@/components/studies/triage/cohort/patient-table";
import { SelectField } from "@/components/ui/fields";
import { Section } from "@/components/ui/section";
import { pluralise } from "@/lib/base/wording";
import { describeScarcity } from "@/lib/studies/triage/cohorts/demand";
import type { Preview } from "@/lib/studies/triage/cohorts/import/import-session";

/** Stays in view beside the form, and follows each change. On a narrow screen its faults stay at the bottom. */
export function ImportSummary({ preview, children }: { preview: Preview | null; children: ReactNode }): ReactNode {
  const { faults = [], notes = [], cohortCount = 0, patientCount = 0 } = preview ?? {};
  const isFaulty = faults.length > 0;
  return (
    <section
      aria-label="Before you store"
      className={`card flex flex-col gap-4 p-5 lg:sticky lg:top-6 lg:self-start ${isFaulty ? "sticky z-10 max-lg:bottom-0 max-lg:max-h-[35vh] max-lg:gap-2 max-lg:border-danger max-lg:p-3 max-lg:shadow-lg max-lg:*:[button]:hidden" : ""}`}
    >
      <p role="status" className="font-serif text-2xl font-semibold">
        {!preview
          ? "Reading…"
          : isFaulty
            ? `${pluralise(faults.length, "thing")} to settle`
            : `${pluralise(cohortCount, "cohort")}, ${pluralise(patientCount, "patient")}`}
      </p>
      {faults.length + notes.length > 0 && (
        <ul
          aria-label="Faults and notes"
          tabIndex={0}
          className="max-h-[55vh] space-y-2 overflow-y-auto text-[0.8125rem]"
        >
          {faults.map(({ field, message }, index) => (
            <li key={index} className="border-l-2 border-danger pl-3">
              {field && <span className="font-semibold">{field}: </span>}
              {message}
            </li>
          ))}
          {notes.map((note) => (
            <li key={note} className="border-l-2 pl-3 text-muted">
              {note}
            </li>
          ))}
        </ul>
      )}
      {children}
    </section>
  );
}

export function CohortPreview({ preview: { shown, cohortCount } }: { preview: Preview }): ReactNode {
  const [position, setPosition] = useState(0);
  const cohort = shown[position] ?? shown[0];
  if (!cohort) return null;
  const picker = shown.length > 1 && (
    <SelectField
      label={cohortCount > shown.length ? `One of the first ${shown.length}` : "Cohort shown"}
      choices={shown.map(({ name }, index) => ({ value: String(index), label: name }))}
      value={String(shown.indexOf(cohort))}
      onChange={(index) => setPosition(Number(index))}
    />
  );
  return (
    <Section title={`Preview: ${cohort.name}`} lead={describeScarcity(cohort)} aside={picker}>
      <PatientTable cohort={cohort} />
    </Section>
  );
}
