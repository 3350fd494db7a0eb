import { InputError } from "@/lib/base/input-error";
import { textTable } from "@/lib/base/text-table";
import type { Price } from "@/lib/models/prices";
import { withControl } from "./control/with-control";

interface Shared {
  json?: boolean;
  remove?: boolean;
}

export type PriceOptions = Shared & Partial<Price> & { suggested?: boolean };
export type LimitOptions = Shared & { inFlight?: number; perMinute?: number };

function print(head: string[], keys: string[], byName: Record<string, object>, json: boolean | undefined): void {
  const rows = Object.entries(byName).map(([name, values]) => [
    name,
    ...keys.map((key) => String((values as Record<string, number | null>)[key] ?? "–")),
  ]);
  console.log(json ? JSON.stringify(byName) : rows.length === 0 ? "None is set." : textTable([head, ...rows], 1));
}

function checkNamed(name: string | undefined, what: string, { json: _json, ...changes }: Shared): void {
  if ((name === undefined) !== (Object.keys(changes).length === 0))
    throw InputError.at("", `Give a ${what} and what to set, or neither to list them all.`);
}

export function price(model: string | undefined, options: PriceOptions): Promise<void> {
  const { json, remove, suggested, ...given } = options;
  checkNamed(model, "model", options);
  return withControl("price", async (control) => {
    const listed = suggested && model ? await control.suggestPrice(model) : undefined;
    if (listed === null)
      throw InputError.at("--suggested", `No price is listed for ${model}. Give --input and --output.`);
    if (listed) console.error(`This is ${listed.source}.`);
    const rates = { ...listed?.price, ...given };
    const prices = await control.prices(model === undefined ? null : { model, price: remove ? null : rates });
    return print(
      ["Model", "Input", "Output", "Cache read", "Cache write"],
      ["input", "output", "cacheRead", "cacheWrite"],
      prices,
      json,
    );
  });
}

export function limit(provider: string | undefined, options: LimitOptions): Promise<void> {
  const { json, remove, ...given } = options;
  checkNamed(provider, "provider", options);
  return withControl("limit", async (control) => {
    const before = await control.limits(null);
    const name = provider?.toLowerCase();
    const edit = name && {
      provider: name,
      inFlight: null,
      perMinute: null,
      ...(!remove && { ...before[name], ...given }),
    };
    return print(
      ["Provider", "In flight", "Per minute"],
      ["inFlight", "perMinute"],
      edit ? await control.limits(edit) : before,
      json,
    );
  });
}
