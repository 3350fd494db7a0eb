"use client";

import { useState, type ReactNode } from "react";
import { CostEstimateText, type Estimate } from "@/components/launch/cost-estimate";
import type { ModelSources } from "@/components/launch/model-picker";
import { BudgetCard, PresetButton, StudyForm } from "@/components/launch/study-form";
import { useDraft } from "@/components/launch/use-draft";
import { useLaunch, type Launch } from "@/components/launch/use-launch";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/fields";
import type { CohortName } from "@/lib/store/cohorts";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { estimateCalls } from "@/lib/studies/triage/protocol/estimate-calls";
import { DEPARTURES, PRESET_NAMES, PRESETS, type PresetName } from "@/lib/studies/triage/protocol/presets";
import type { ProfileChoice, TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { AnalysisFields } from "./analysis-fields";
import { CohortFields } from "./cohort-fields";
import type { ReadingSources } from "./embedding-design";
import { sampleStudy, seatIn, toDesign, toFormValues, toStudy, type FormState, type FormValues } from "./form-values";
import { LaunchSummary } from "./launch-summary";
import { ProtocolFields } from "./protocol-fields";
import { RetrievalFields } from "./retrieval-fields";
import { MediatorFields, SeatFields, type ProfileOption } from "./seat-fields";
import { SharingNotice, type DescribeSharing } from "./sharing-notice";

function toPresetValues(name: PresetName): Partial<FormValues> {
  const { supply, settings } = PRESETS[name];
  const typed = Object.entries(settings).map(([key, value]) => [
    key,
    typeof value === "number" ? String(value) : value,
  ]);
  return { ...(Object.fromEntries(typed) as Partial<FormValues>), supply };
}

function PresetButtons({ form: { values, change } }: { form: FormState }): ReactNode {
  const isActive = (name: PresetName): boolean =>
    Object.entries(toPresetValues(name)).every(([key, value]) => values[key as keyof FormValues] === value);
  return (
    <div className="space-y-1">
      <div role="group" aria-label="Presets" className="grid grid-cols-1 gap-3 sm:grid-cols-3">
        {PRESET_NAMES.map((name) => (
          <PresetButton
            key={name}
            title={PRESETS[name].title}
            purpose={PRESETS[name].purpose}
            isActive={isActive(name)}
            onClick={() => change(toPresetValues(name))}
          />
        ))}
      </div>
      {isActive("paper") && (
        <Disclosure summary="Where this still departs from the paper" openWhen>
          <ul className="list-disc space-y-0.5 pl-5 text-[0.8125rem] text-muted">
            {DEPARTURES.map((departure) => (
              <li key={departure}>{departure}</li>
            ))}
          </ul>
        </Disclosure>
      )}
    </div>
  );
}

interface Props extends ModelSources, ReadingSources {
  start: TriageSpec;
  cohorts: CohortName[];
  launch: Launch;
  estimate: Estimate;
  describeSharing: DescribeSharing;
}

function optionsFor(stored: Profile[], chosen: ProfileChoice[]): ProfileOption[] {
  const brought = chosen.flatMap((choice) => (typeof choice === "string" ? [] : { choice, profile: choice }));
  return [...stored.map((profile) => ({ choice: profile.name, profile })), ...brought];
}

export function LaunchForm({
  start,
  cohorts,
  profiles,
  collections,
  launch,
  estimate,
  describeSharing,
  ...sources
}: Props): ReactNode {
  const [initial] = useState(() => toFormValues(start));
  const draft = useDraft("triage", () => initial);
  const { values, change } = draft;
  const launcher = useLaunch(launch, draft.forget);
  const form: FormState = { values, change, faultAt: launcher.faultAt };
  const design = toDesign(values, { profiles, collections });
  const calls = design ? estimateCalls(design).usual : 0;
  const summary = (
    <LaunchSummary
      design={design}
      launcher={launcher}
      onPilot={() => launcher.launch(toStudy(values, { pilot: true }))}
    >
      {calls > 0 && (
        <CostEstimateText
          study={sampleStudy(values)}
          calls={calls - (design?.embedding?.passageCalls ?? 0)}
          estimate={estimate}
          onPriced={launcher.onPriced}
        />
      )}
      <SharingNotice
        cohortIds={values.source === "stored" ? values.cohortIds : []}
        called={[
          values.first,
          values.second,
          values.retrieval,
          ...(values.closing === "mediator" ? [seatIn(values, "mediator")] : []),
        ]}
        describeSharing={describeSharing}
      />
    </LaunchSummary>
  );

  return (
    <StudyForm draft={draft} onLaunch={() => launcher.launch(toStudy(values, { pilot: false }))} summary={summary}>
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
      <BudgetCard
        calls={calls}
        values={values.budget}
        onChange={(budget) => form.change({ budget })}
        faultAt={form.faultAt}
      />
    </StudyForm>
  );
}
