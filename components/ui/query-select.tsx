"use client";

import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useEffect, useOptimistic, useTransition, type ReactNode } from "react";
import { SelectField, type Choice } from "./fields";
import { LoadingBar } from "./link";

/** The pending query, so that two quick choices both apply even if the first has not yet reached the URL. */
let unsettled: URLSearchParams | null = null;

function withChoice(query: URLSearchParams, name: string, chosen: string): string {
  unsettled ??= new URLSearchParams(query);
  unsettled.delete("page");
  if (chosen === "") unsettled.delete(name);
  else unsettled.set(name, chosen);
  return unsettled.toString();
}

function settle(): void {
  unsettled = null;
}

interface QueryChoice {
  value: string;
  /** The whole query string, which already holds a choice that is still loading. */
  wholeQuery: string;
  choose(chosen: string): void;
  isLoading: boolean;
}

export function useQueryChoice(name: string): QueryChoice {
  const [router, path, query] = [useRouter(), usePathname(), useSearchParams()];
  const [isLoading, startLoading] = useTransition();
  const [wholeQuery, showQuery] = useOptimistic(query.toString());

  useEffect(settle, [query]);

  function choose(chosen: string): void {
    const next = withChoice(query, name, chosen);
    startLoading(() => {
      showQuery(next);
      router.push(`${path}?${next}`, { scroll: false });
    });
  }

  return { value: new URLSearchParams(wholeQuery).get(name) ?? "", wholeQuery, choose, isLoading };
}

/** A select whose value is stored in the URL. `anyLabel` labels the empty choice. */
export function QuerySelect({
  name,
  label,
  choices,
  anyLabel,
}: {
  name: string;
  label: string;
  choices: Choice[];
  anyLabel: string;
}): ReactNode {
  const { value, choose, isLoading } = useQueryChoice(name);
  const unlisted = value !== "" && !choices.some((choice) => choice.value === value) ? [{ value, label: value }] : [];

  return (
    <>
      <SelectField
        label={label}
        value={value}
        onChange={choose}
        choices={[{ value: "", label: anyLabel }, ...choices, ...unlisted]}
      />
      {isLoading && <LoadingBar />}
    </>
  );
}
