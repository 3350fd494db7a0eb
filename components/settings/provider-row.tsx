"use client";

import { useState, useTransition, type ReactNode } from "react";
import { attempt, type ActionResult } from "@/components/ui/action-result";
import { Badge } from "@/components/ui/badge";
import { FaultText } from "@/components/ui/fields";
import { pluralise } from "@/lib/base/wording";
import type { ProviderStatus } from "@/lib/models/model-gateway";

export type ListModels = (provider: string) => Promise<ActionResult<string[]>>;

const STATES = { set: "Set", "default-address": "At its usual local address", "not-set": "No key" };
const MOST_NAMED = 8;

export function ProviderRow({
  provider: { name, state, settings },
  listModels,
}: {
  provider: ProviderStatus;
  listModels: ListModels;
}): ReactNode {
  const [result, setResult] = useState<ActionResult<string[]> | null>(null);
  const [isTesting, startTest] = useTransition();
  return (
    <li className="px-4 py-3">
      <div className="flex items-center justify-between gap-4">
        <div className="min-w-0">
          <h3 className="font-semibold">
            <span className="mr-2">{name}</span>{" "}
            <Badge tone={state === "set" ? "good" : "plain"}>{STATES[state]}</Badge>
          </h3>
          <p className="font-mono text-xs wrap-anywhere text-muted">{settings.join(", ")}</p>
        </div>
        <button
          type="button"
          className="button shrink-0"
          aria-label={`Test ${name}`}
          disabled={state === "not-set" || isTesting}
          onClick={() => startTest(async () => setResult(await attempt(() => listModels(name))))}
        >
          {isTesting ? "Testing…" : "Test"}
        </button>
      </div>
      <div role="status" className="*:mt-2">
        {result?.faults && <FaultText>{result.faults.map(({ message }) => message).join(" ")}</FaultText>}
        {result && !result.faults && (
          <p className="text-sm">
            <span className="font-medium text-good">
              It answers, and lists {pluralise(result.value.length, "model")}.
            </span>{" "}
            <span className="text-muted">
              {result.value.slice(0, MOST_NAMED).join(", ")}
              {result.value.length > MOST_NAMED && " and more"}
            </span>
          </p>
        )}
      </div>
    </li>
  );
}
