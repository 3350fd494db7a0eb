import type { ReactNode } from "react";
import type { ModelSources } from "@/components/launch/model-picker";
import { FaultText, TextField } from "@/components/ui/fields";
import { itemAt } from "@/lib/base/collections";
import { pluralise } from "@/lib/base/wording";
import { MOST_ARMS } from "@/lib/studies/triage/protocol/factors";
import { SEATS } from "@/lib/studies/triage/protocol/seats";
import type { FormState, FormValues, SeatValues } from "./form-values";
import { SeatFields, type ProfileOption } from "./seat-fields";

const PAIR_LEADS = ["The frameworks to test.", "Their opponents."];

function CommitteeTabs({ form: { values, change, faultAt, onRowRemoved } }: { form: FormState }): ReactNode {
  const { committees, shown } = values;
  const current = itemAt(committees, shown);
  return (
    <div className="card space-y-3 p-5">
      <div role="group" aria-label="Committees to compare" className="flex flex-wrap gap-2">
        {committees.map(({ name }, index) => (
          <button
            key={index}
            type="button"
            aria-pressed={index === shown}
            className="button aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent"
            onClick={() => change({ shown: index })}
          >
            <bdi>{name || `Committee ${index + 1}`}</bdi>
            {faultAt(`vary.seats.${index}`) && <span className="text-danger">(has a fault)</span>}
          </button>
        ))}
      </div>
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-3">
        <TextField
          label="This committee is called"
          value={current.name}
          fault={faultAt(`vary.seats.${shown}.name`)}
          onChange={(name) => change({ committees: committees.with(shown, { ...current, name }) })}
        />
        <button
          type="button"
          className="button"
          onClick={() => {
            change({ committees: committees.toSpliced(shown, 1), shown: 0 });
            onRowRemoved("vary.seats", shown);
          }}
        >
          Remove it
        </button>
      </div>
    </div>
  );
}

interface Props extends ModelSources {
  form: FormState;
  options: ProfileOption[];
  /** Null while the form's numbers are invalid. */
  countCalls(values: FormValues): number | null;
}

/** The seats of the committee that is on the page, with buttons for more seats and more committees. */
export function CommitteeFields({ form, options, countCalls, ...sources }: Props): ReactNode {
  const { values, change, faults } = form;
  const { committees, shown } = values;
  const { name, seats } = itemAt(committees, shown);
  const withSeats = (changed: SeatValues[]): Pick<FormValues, "committees"> => ({
    committees: committees.with(shown, { name, seats: changed }),
  });
  const larger = withSeats([...seats, { ...itemAt(seats, 0), profiles: ["baseline"] }]);
  const canGrow = seats.length < SEATS.length;
  const added = canGrow ? (countCalls({ ...values, ...larger }) ?? 0) - (countCalls(values) ?? 0) : 0;
  function addCommittee(): void {
    const named = [...committees, { name: "", seats }].map((one, index) => ({
      ...one,
      name: one.name || `committee ${index + 1}`,
    }));
    change({ committees: named, shown: committees.length });
  }
  return (
    <div className="space-y-3">
      {committees.length > 1 && <CommitteeTabs form={form} />}
      <div className="grid grid-cols-1 gap-5 md:grid-cols-2">
        {seats.map((seat, index) => (
          <SeatFields
            key={`${shown} ${index}`}
            {...{ form, options, ...sources }}
            seat={itemAt(SEATS, index)}
            lead={seats.length === 2 ? PAIR_LEADS[index] : undefined}
            values={seat}
            onChange={(changes) => change(withSeats(seats.with(index, { ...seat, ...changes })))}
          />
        ))}
      </div>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 text-[0.8125rem]">
        {canGrow && (
          <button type="button" className="button" onClick={() => change(larger)}>
            Add a seat{added > 0 && <span className="font-normal text-muted">+{pluralise(added, "model call")}</span>}
          </button>
        )}
        {seats.length > 2 && (
          <button type="button" className="button" onClick={() => change(withSeats(seats.slice(0, -1)))}>
            Remove the {SEATS[seats.length - 1]} seat
          </button>
        )}
        {(seats.length > 2 || committees.length > 1) && committees.length < MOST_ARMS && (
          <button type="button" className="link" onClick={addCommittee}>
            {committees.length > 1 ? "Add another committee" : "Compare several committees…"}
          </button>
        )}
      </div>
      <FaultText>{faults.find(({ field }) => field === "seats" || field === "vary.seats")?.message}</FaultText>
    </div>
  );
}
