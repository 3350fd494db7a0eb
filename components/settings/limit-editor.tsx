"use client";

import { useState, type ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { FaultText } from "@/components/ui/fields";
import { CellInput, RowButton } from "@/components/ui/grid-controls";
import { Table } from "@/components/ui/table";
import { readTypedCount, readTypedNumbers } from "@/components/ui/typed-numbers";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { ProviderLimit } from "@/lib/engine/limits/choose-permits";

type Save = (edit: unknown) => Promise<ActionResult<void>>;
type Limit = Partial<ProviderLimit> & { provider: string };

const LIMITS = [
  ["inFlight", "Calls at once"],
  ["perMinute", "Calls a minute"],
] as const;

function LimitRow({ limit: { provider, inFlight, perMinute }, save }: { limit: Limit; save: Save }): ReactNode {
  const stored = { inFlight: String(inFlight ?? ""), perMinute: String(perMinute ?? "") };
  const [typed, setTyped] = useState(stored);
  const { run, isBusy, faults, faultAt } = useAction();
  const isSaved = LIMITS.every(([key]) => String(readTypedCount(typed[key].trim())) === stored[key]);
  return (
    <tr className="*:py-1.5! *:align-middle!">
      <th scope="row">{provider}</th>
      {LIMITS.map(([key, label]) => (
        <td key={key}>
          <CellInput
            label={`${label} to ${provider}`}
            placeholder="No limit"
            className="w-24"
            inputMode="numeric"
            value={typed[key]}
            isFaulty={faultAt(key) !== undefined}
            onChange={(text) => setTyped({ ...typed, [key]: text })}
          />
        </td>
      ))}
      <td aria-live="polite" className="w-48">
        {isSaved ? (
          <span className="text-muted">{(inFlight ?? perMinute) ? "In force" : "No limit"}</span>
        ) : (
          <RowButton
            subject={`the limits of ${provider}`}
            disabled={isBusy}
            onClick={() =>
              run(() => save({ provider, inFlight: null, perMinute: null, ...readTypedNumbers(typed, readTypedCount) }))
            }
          >
            Save
          </RowButton>
        )}
        <FaultText>{faults[0]?.message}</FaultText>
      </td>
    </tr>
  );
}

export function LimitEditor({ limits, save }: { limits: Limit[]; save: Save }): ReactNode {
  return (
    <div inert={!useHydrated()}>
      <Table label="Limits" head={["Provider", ...LIMITS.map(([, label]) => label), "State"]}>
        {limits.map((limit) => (
          <LimitRow key={limit.provider} limit={limit} save={save} />
        ))}
      </Table>
    </div>
  );
}
