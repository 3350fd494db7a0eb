"use client";

import { useEffect, useId, useState, type ReactNode } from "react";
import { attempt, type ActionResult } from "@/components/ui/action-result";
import { FaultText, TextField } from "@/components/ui/fields";
import { RowButton } from "@/components/ui/grid-controls";
import { Table } from "@/components/ui/table";
import { readTypedNumber, readTypedNumbers } from "@/components/ui/typed-numbers";
import { useAction } from "@/components/ui/use-action";
import { useHydrated } from "@/components/ui/use-hydrated";
import { recordOf } from "@/lib/base/collections";
import type { Price, Prices } from "@/lib/models/prices";
import type { SuggestedPrice } from "@/lib/models/suggest-price";

const TYPING_PAUSE_MS = 300;
const RATES = { input: "Input", output: "Output", cacheRead: "Cache read", cacheWrite: "Cache write" };
const KEYS = Object.keys(RATES) as (keyof Price)[];

interface Props {
  prices: Prices;
  /** The models that batches have called. */
  usedModels: string[];
  startModel: string;
  save(edit: unknown): Promise<ActionResult<void>>;
  suggest(model: string): Promise<ActionResult<SuggestedPrice | null>>;
}

function toTypedPrice(model: string, price?: Price): { model: string } & Record<keyof Price, string> {
  return { model, ...recordOf(KEYS, (key) => String(price?.[key] ?? "")) };
}

export function PriceEditor({ prices, usedModels, startModel, save, suggest }: Props): ReactNode {
  const [typed, setTyped] = useState(toTypedPrice(startModel));
  const { run, isBusy, faultAt, dismiss } = useAction();
  const listId = useId();
  const { model, ...rates } = typed;
  const [suggested, setSuggested] = useState<SuggestedPrice & { model: string }>();

  useEffect(() => {
    if (!/:./.test(model)) return;
    const timer = setTimeout(
      () =>
        void attempt(() => suggest(model)).then(
          (result) => !result.faults && result.value && setSuggested({ ...result.value, model }),
        ),
      TYPING_PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [model, suggest]);

  return (
    <div inert={!useHydrated()} className="space-y-4">
      {Object.keys(prices).length > 0 && (
        <Table label="Prices" head={["Model", ...KEYS.map((key) => ({ figure: RATES[key] })), "Change"]}>
          {Object.entries(prices).map(([name, price]) => (
            <tr key={name}>
              <th scope="row" className="min-w-40 wrap-anywhere">
                {name}
              </th>
              {KEYS.map((key) => (
                <td key={key} className="figure">
                  {price[key] === undefined ? "as input" : `$${price[key]}`}
                </td>
              ))}
              <td className="space-x-1.5 whitespace-nowrap">
                <RowButton subject={`the price of ${name}`} onClick={() => setTyped(toTypedPrice(name, price))}>
                  Edit
                </RowButton>
                <RowButton
                  subject={`the price of ${name}`}
                  disabled={isBusy}
                  onClick={() => run(() => save({ model: name, price: null }))}
                >
                  Remove
                </RowButton>
              </td>
            </tr>
          ))}
        </Table>
      )}
      <form
        aria-label="Set a price"
        className="card space-y-3 p-4"
        onSubmit={(event) => {
          event.preventDefault();
          run(
            () => save({ model, price: readTypedNumbers(rates, readTypedNumber) }),
            () => setTyped(toTypedPrice("")),
          );
        }}
      >
        <TextField
          label="Model"
          placeholder="provider:model"
          list={listId}
          spellCheck={false}
          value={model}
          fault={faultAt("model")}
          onChange={(text) => {
            setTyped({ ...typed, model: text });
            dismiss(({ field }) => field === "model");
          }}
        />
        <datalist id={listId}>
          {usedModels.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        {suggested?.model === model && (
          <p className="text-[0.8125rem] text-muted">
            ${suggested.price.input} in and ${suggested.price.output} out is {suggested.source}. Check it against your
            own terms.{" "}
            <button type="button" className="link" onClick={() => setTyped(toTypedPrice(model, suggested.price))}>
              Fill it in
            </button>
          </p>
        )}
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
          {KEYS.map((key) => (
            <TextField
              key={key}
              label={RATES[key]}
              placeholder={key.startsWith("cache") ? "As input" : undefined}
              inputMode="decimal"
              value={typed[key]}
              fault={faultAt(`price.${key}`)}
              onChange={(text) => setTyped({ ...typed, [key]: text })}
            />
          ))}
        </div>
        <FaultText>{faultAt("")}</FaultText>
        <button className="button" disabled={isBusy}>
          Save price
        </button>
      </form>
    </div>
  );
}
