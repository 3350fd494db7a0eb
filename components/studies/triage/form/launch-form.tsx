"use client";

import { useState, type ReactNode } from "react";
import { CostEstimateText, type Estimate } from "@/components/launch/cost-estimate";
import type { ModelSources } from "@/components/launch/model-picker";
import { pickedFrom } from "@/components/launch/picked-model";
import { BudgetCard, PresetButton, StudyForm } from "@/components/launch/study-form";
import { useDraft } from "@/components/launch/use-draft";
import { useLaunch, type Launch } from "@/components/launch/use-launch";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/fields";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import type { CohortName } from "@/lib/store/cohorts";
import type { Profile } from "@/lib/studies/triage/profiles/profile";
import { estimateCalls } from "@/lib/studies/triage/protocol/estimate-calls";
import { DEPARTURES, PRESET_NAMES, PRESETS, type PresetName } from "@/lib/studies/triage/protocol/presets";
import { SEATS } from "@/lib/studies/triage/protocol/seats";
import type { ProfileChoice, TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { AnalysisFields } from "./analysis-fields";
import { CohortFields } from "./cohort-fields";
import { CommitteeFields } from "./committee-fields";
import type { ReadingSources } from "./embedding-design";
import {
  getMediator,
  isMediated,
  sampleStudy,
  toDesigns,
  toFormValues,
  toStudy,
  withCohorts,
  type FormState,
  type FormValues,
} from "./form-values";
import { LaunchSummary } from "./launch-summary";
import { listLevels, listSeatModels } from "./levels";
import { Planner, type PlanSources } from "./planner";
import { ProtocolFields } from "./protocol-fields";
import { RetrievalFields } from "./retrieval-fields";
import { MediatorFields, type ProfileOption } from "./seat-fields";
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

interface Props extends ModelSources, ReadingSources, PlanSources {
  start: TriageSpec;
  wordings: string[];
  /** The earlier batch named this outcome, so its confirmation must too. */
  isPrimaryFixed: boolean;
  cohorts: CohortName[];
  launch: Launch;
  estimate: Estimate;
  describeSharing: DescribeSharing;
}

function optionsFor(stored: Profile[], chosen: ProfileChoice[]): ProfileOption[] {
  const brought = chosen.flatMap((choice) => (typeof choice === "string" ? [] : { choice, profile: choice }));
  return [
    ...stored.map((profile) => ({ choice: profile.name, profile })),
    ...new Map(brought.map((option) => [option.profile.name, option])).values(),
  ];
}

export function LaunchForm({
  start,
  cohorts,
  profiles,
  collections,
  launch,
  estimate,
  describeSharing,
  wordings,
  isPrimaryFixed,
  earlierBatches,
  planFrom,
  plan,
  ...sources
}: Props): ReactNode {
  const [initial] = useState(() => toFormValues(start));
  const draft = useDraft("triage", () => initial);
  const { values, change } = draft;
  const launcher = useLaunch(launch, draft.forget);
  const form: FormState = { ...launcher, values, change };
  const designs = toDesigns(values, { profiles, collections });
  const calls = designs ? estimateCalls(designs).usual : 0;
  const countCalls = (cohorts: number): number => (designs ? estimateCalls(withCohorts(designs, cohorts)).usual : 0);
  const showCost = (count: number): ReactNode =>
    count > 0 && (
      <CostEstimateText
        study={sampleStudy(values)}
        calls={count - (designs?.[0]?.embedding?.passageCalls ?? 0)}
        estimate={estimate}
        onPriced={launcher.onPriced}
      />
    );
  // The earlier batch was a confirmation's pilot.
  const offerPilot = (pilot: TriageSpec["pilot"]): (() => void) | null =>
    values.confirms ? null : () => launcher.launch(toStudy(values, { pilot }));
  const summary = (
    <LaunchSummary designs={designs} levels={listLevels(values)} launcher={launcher} onPilot={offerPilot(true)}>
      {showCost(calls)}
      <SharingNotice
        cohortIds={values.source === "stored" ? values.cohortIds : []}
        called={[
          ...values.committees.flatMap(({ seats }, committee) =>
            SEATS.slice(0, seats.length).flatMap((seat) => listSeatModels(values, seat, committee).map(pickedFrom)),
          ),
          values.retrieval,
          ...(isMediated(values) ? [getMediator(values)] : []),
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
      {!values.confirms && <PresetButtons form={form} />}
      <CohortFields form={form} cohorts={cohorts}>
        <Planner
          {...{ form, earlierBatches, planFrom, plan, countCalls }}
          showCost={(count) => showCost(countCalls(count))}
          onPilot={launcher.isReady && (designs?.[0]?.cohorts ?? 0) > FEWEST_UNITS ? offerPilot(FEWEST_UNITS) : null}
        />
      </CohortFields>
      <CommitteeFields
        form={form}
        options={optionsFor(
          profiles,
          initial.committees.flatMap(({ seats }) => seats.flatMap((seat) => seat.profiles)),
        )}
        countCalls={(changed) => {
          const arms = toDesigns(changed, { profiles, collections });
          return arms && estimateCalls(arms).usual;
        }}
        {...sources}
      />
      <RetrievalFields form={form} designs={designs} {...sources} />
      <ProtocolFields form={form} wordings={wordings} />
      {isMediated(values) && (
        <MediatorFields form={form} options={optionsFor(profiles, initial.mediator.profiles)} {...sources} />
      )}
      <AnalysisFields form={form} isPrimaryFixed={isPrimaryFixed} />
      <BudgetCard
        calls={calls}
        values={values.budget}
        onChange={(budget) => form.change({ budget })}
        faultAt={form.faultAt}
      />
    </StudyForm>
  );
}
