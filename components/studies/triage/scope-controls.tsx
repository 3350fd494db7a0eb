import type { ReactNode } from "react";
import { QuerySelect } from "@/components/ui/query-select";
import { capitalise } from "@/lib/base/wording";
import { listScopeChoices, scalesOfBatch } from "@/lib/studies/triage/analysis/batch-results";
import { SEAT_FILTERS } from "@/lib/studies/triage/links";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { isCommittee, SEATS } from "@/lib/studies/triage/protocol/seats";
import { listArms, type TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { Scale } from "@/lib/studies/triage/scoring/frameworks";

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
  const { protocol } = snapshot;
  const arms = listArms(snapshot).flatMap(({ arm }) => (arm ? { value: arm.name, label: arm.name } : []));
  return (
    <div className="flex flex-wrap gap-3 *:w-30 empty:hidden print:hidden">
      {arms.length > 0 && (
        <div className="w-56!">
          <QuerySelect name="arm" label="Arm" anyLabel="All" choices={arms} />
        </div>
      )}
      {SEATS.map((seat) => {
        const choices = listScopeChoices(snapshot, seat).map((profile) => ({
          value: profile.name,
          label: profileTitle(profile),
        }));
        const label = seat === "second" && !isCommittee(snapshot) ? "Opponent" : `${capitalise(seat)} agent`;
        return (
          choices.length > 0 && (
            <QuerySelect key={seat} name={SEAT_FILTERS[seat]} label={label} anyLabel="All" choices={choices} />
          )
        );
      })}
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
