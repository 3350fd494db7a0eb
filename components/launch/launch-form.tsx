"use client";

import { useState, type ReactNode } from "react";
import { BudgetFields } from "@/components/batch/budget-fields";
import { TextField } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { CohortName } from "@/lib/store/cohorts";
import { estimateCalls } from "@/lib/triage/estimate-calls";
import type { Profile } from "@/lib/triage/profiles/profile";
import type { ProfileChoice, TriageSpec } from "@/lib/triage/spec";
import { AnalysisFields } from "./analysis-fields";
import { CohortFields } from "./cohort-fields";
import { CostEstimateText, type Estimate } from "./cost-estimate";
import { HostedWarning } from "./hosted-warning";
import type { Shelves } from "./embedding-design";
import { designOf, formValuesOf, sampleOf, studyOf, type FormState } from "./form-values";
import { LaunchSummary } from "./launch-summary";
import type { ModelSources } from "./model-picker";
import { PresetButtons } from "./preset-buttons";
import { ProtocolFields } from "./protocol-fields";
import { RetrievalFields } from "./retrieval-fields";
import { MediatorFields, SeatFields, type ProfileOption } from "./seat-fields";
import { useLaunch, type Launch } from "./use-launch";

interface Props extends ModelSources, Shelves {
  start: TriageSpec;
  cohorts: CohortName[];
  launch: Launch;
  estimate: Estimate;
}

function optionsFor(stored: Profile[], chosen: ProfileChoice[]): ProfileOption[] {
  const brought = chosen.flatMap((choice) => (typeof choice === "string" ? [] : { choice, kind: choice.kind }));
  return [...stored.map(({ name, kind }) => ({ choice: name, kind })), ...brought];
}

export function LaunchForm({ start, cohorts, profiles, collections, launch, estimate, ...sources }: Props): ReactNode {
  const [initial] = useState(() => formValuesOf(start));
  const [values, setValues] = useState(initial);
  const launcher = useLaunch(launch);
  const isHydrated = useHydrated();
  const form: FormState = {
    values,
    change: (changes) => setValues((before) => ({ ...before, ...changes })),
    faultAt: launcher.faultAt,
  };
  const design = designOf(values, { profiles, collections });
  const calls = design ? estimateCalls(design).usual : 0;

  return (
    <form
      noValidate
      // What is typed before the scripts take over would be lost.
      inert={!isHydrated}
      // Enter in a field must not spend money.
      onKeyDown={(event) => event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()}
      onSubmit={(event) => {
        event.preventDefault();
        launcher.launch(studyOf(values, { pilot: false }));
      }}
      className="grid grid-cols-1 gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]"
    >
      <div className="space-y-5">
        <TextField
          label="Name"
          value={values.name}
          fault={form.faultAt("name")}
          onChange={(name) => form.change({ name })}
        />
        <PresetButtons form={form} />
        <CohortFields form={form} cohorts={cohorts} />
        <div className="grid grid-cols-1 gap-5 md:grid-cols-2">
          <SeatFields form={form} seat="first" options={optionsFor(profiles, initial.first.profiles)} {...sources} />
          <SeatFields form={form} seat="second" options={optionsFor(profiles, initial.second.profiles)} {...sources} />
        </div>
        <RetrievalFields form={form} design={design} {...sources} />
        <ProtocolFields form={form} />
        {values.closing === "mediator" && (
          <MediatorFields form={form} options={optionsFor(profiles, initial.mediator.profiles)} {...sources} />
        )}
        <AnalysisFields form={form} />
        {(calls > 0 || form.faultAt("budget")) && (
          <FormCard
            title="Budget"
            lead="The batch pauses once it is reached. Only the calls then in flight can take it further."
          >
            <BudgetFields
              values={values.budget}
              onChange={(budget) => form.change({ budget })}
              faultAt={form.faultAt}
            />
          </FormCard>
        )}
      </div>
      <LaunchSummary
        design={design}
        launcher={launcher}
        onPilot={() => launcher.launch(studyOf(values, { pilot: true }))}
      >
        {calls > 0 && (
          <CostEstimateText
            study={sampleOf(values)}
            calls={calls - (design?.embedding?.passageCalls ?? 0)}
            estimate={estimate}
          />
        )}
        <HostedWarning
          cohortIds={values.source === "stored" ? values.cohortIds : []}
          called={[
            values.first,
            values.second,
            values.retrieval,
            ...(values.closing === "mediator" ? [values.mediator] : []),
          ].map(({ provider }) => provider)}
          cohorts={cohorts}
          providers={sources.providers}
        />
      </LaunchSummary>
    </form>
  );
}
