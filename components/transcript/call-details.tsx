"use client";

import { useState, type ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { FaultText } from "@/components/ui/fields";
import { request } from "@/components/ui/request";
import { Verbatim } from "@/components/ui/verbatim";
import { getErrorMessage } from "@/lib/base/input-error";
import { capitalise, formatCount } from "@/lib/base/wording";
import type { RecordedStep } from "@/lib/engine/journalled-request";
import { describeCost } from "@/lib/models/prices";
import { PART_SEPARATOR, type ModelRequest } from "@/lib/models/provider";

function Labelled({ label, children }: { label: string; children: string }): ReactNode {
  return (
    <div className="space-y-1">
      <p className="eyebrow">{label}</p>
      <Verbatim label={label}>{children || "(empty)"}</Verbatim>
    </div>
  );
}

export function Prompt({ request }: { request: ModelRequest }): ReactNode {
  return (
    <div className="space-y-3">
      <Labelled label="System prompt">{request.system.join(PART_SEPARATOR)}</Labelled>
      {request.messages.map(({ role, parts }, index) => (
        <Labelled key={index} label={`${capitalise(role)} message`}>
          {parts.join(PART_SEPARATOR)}
        </Labelled>
      ))}
    </div>
  );
}

export function PromptSettings({ request: { sampling, format } }: { request: ModelRequest }): ReactNode {
  return (
    <Disclosure summary="The reply format and sampling settings">
      <Verbatim label="Reply format">{JSON.stringify({ ...sampling, format }, null, 2)}</Verbatim>
    </Disclosure>
  );
}

export function Call({
  call: { request, reply, retries, durationMs, costUsd },
}: {
  call: Pick<RecordedStep, "request" | "reply" | "retries" | "durationMs"> & Partial<Pick<RecordedStep, "costUsd">>;
}): ReactNode {
  const tokens = (count: number | null): string => (count === null ? "unknown" : formatCount(count));
  return (
    <>
      <p className="text-[0.8125rem] text-muted">
        {request?.model} · tokens in: {tokens(reply.usage.input)}, out: {tokens(reply.usage.output)} ·{" "}
        {(durationMs / 1000).toFixed(1)} s
        {costUsd !== undefined && ` · ${describeCost({ usd: costUsd, knownUsd: 0, estimatedUsd: 0 })}`}
      </p>
      {reply.warnings?.map((warning) => (
        <p key={warning} className="text-[0.8125rem] text-caution">
          {warning}
        </p>
      ))}
      {retries.map(({ fault }, index) => (
        <p key={index} className="text-[0.8125rem] text-muted">
          Sent again after a provider’s fault: {fault}
        </p>
      ))}
      <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
        {request && <Prompt request={request} />}
        <div className="space-y-3">
          <Labelled label="Reply">{reply.text}</Labelled>
          {reply.thinking && <Labelled label="Thinking, never shown to the other agent">{reply.thinking}</Labelled>}
          {request && <PromptSettings request={request} />}
          <Disclosure summary="The whole response, as it arrived">
            <Verbatim label="Whole response">{JSON.stringify(reply.raw, null, 2)}</Verbatim>
          </Disclosure>
        </div>
      </div>
    </>
  );
}

/** Prompts are long, so a call is fetched only when its details are opened. `href` is the run's page. */
export function CallDetails({ href, step, summary }: { href: string; step: string; summary: string }): ReactNode {
  const [call, setCall] = useState<RecordedStep | { fault: string } | null>(null);

  async function load(): Promise<void> {
    try {
      const response = await request(`${href}/call?step=${encodeURIComponent(step)}`);
      setCall((await response.json()) as RecordedStep);
    } catch (error) {
      setCall({ fault: `This call was not loaded. ${getErrorMessage(error)}` });
    }
  }

  return (
    <Disclosure
      summary={summary}
      onToggle={({ currentTarget, target }) => currentTarget === target && currentTarget.open && void load()}
    >
      {call === null && <p className="text-sm text-muted">Loading…</p>}
      {call && ("fault" in call ? <FaultText>{call.fault}</FaultText> : <Call call={call} />)}
    </Disclosure>
  );
}
