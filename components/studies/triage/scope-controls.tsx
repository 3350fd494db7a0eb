import type { ReactNode } from "react";
import type { Choice } from "@/components/ui/fields";
import { QuerySelect } from "@/components/ui/query-select";
import { capitalise } from "@/lib/base/wording";
import { scalesOfBatch } from "@/lib/studies/triage/analysis/batch-results";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { listArms, type Participant, type TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";

function listProfileChoices(participants: Participant[]): Choice[] {
  return participants.map(({ profile }) => ({ value: profile.name, label: profileTitle(profile) }));
}

/** The first of `scales` is the default. */
export function ScaleSelect({ scales: [usual, ...others] }: { scales: readonly Scale[] }): ReactNode {
  if (!usual || others.length === 0) return null;
  return (
    <QuerySelect
      name="scale"
      label="Scale"
      anyLabel={capitalise(usual)}
      choices={others.map((scale) => ({ value: scale, label: capitalise(scale) }))}
    />
  );
}

export function ScopeControls({
  snapshot,
  withPublished,
}: {
  snapshot: TriageSnapshot;
  withPublished: boolean;
}): ReactNode {
  const { first, second, protocol } = snapshot;
  const arms = listArms(snapshot).flatMap(({ arm }) => (arm ? { value: arm.name, label: arm.name } : []));
  return (
    <div className="flex flex-wrap gap-3 *:w-30 empty:hidden print:hidden">
      {arms.length > 0 && (
        <div className="w-56!">
          <QuerySelect name="arm" label="Arm" anyLabel="All" choices={arms} />
        </div>
      )}
      {first.length > 1 && (
        <QuerySelect name="first" label="First agent" anyLabel="All" choices={listProfileChoices(first)} />
      )}
      {second.length > 1 && (
        <QuerySelect name="opponent" label="Opponent" anyLabel="All" choices={listProfileChoices(second)} />
      )}
      <ScaleSelect scales={[protocol.scale, ...scalesOfBatch(snapshot).filter((scale) => scale !== protocol.scale)]} />
      {withPublished && (
        <QuerySelect
          name="published"
          label="Published figures"
          anyLabel="Hidden"
          choices={[{ value: "yes", label: "Shown" }]}
        />
      )}
    </div>
  );
}
