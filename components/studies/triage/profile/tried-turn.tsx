import type { ReactNode } from "react";
import { AllocationTable } from "@/components/studies/triage/debate/allocation-table";
import { RetrievedPassages } from "@/components/studies/triage/library/passage-text";
import { Call } from "@/components/transcript/call-details";
import { Disclosure } from "@/components/ui/disclosure";
import { Markdown } from "@/components/ui/markdown";
import { ModelBadges } from "@/components/ui/model-badges";
import { Notice } from "@/components/ui/notice";
import { describeBill } from "@/lib/models/prices";
import { chooseScale } from "@/lib/studies/triage/protocol/default-scale";
import type { TriedTurn } from "@/lib/studies/triage/queries/trial-turn";

const FAULT_TITLES = {
  infeasible: "This allocation breaks the limits. A batch with repairs would send it back.",
  unreadable: "This reply could not be read. A batch with repairs would send it back.",
  "cut-off": "This reply was cut off. A batch with repairs would send it back.",
  refused: "The model refused. A batch would record that, and go on.",
  blocked: "A safety filter blocked this turn. A batch would record that, and go on.",
};

export function TriedTurnCard({ turn }: { turn: TriedTurn }): ReactNode {
  const { model, cohort, proposal, passages, call, bill } = turn;
  const { critique, justification, allocation, priorities, status, fault } = proposal;
  return (
    <article aria-label="The trial turn" className="card space-y-4 p-5">
      <header className="flex flex-wrap items-center justify-between gap-2">
        <h3 className="font-semibold">
          {cohort.name}{" "}
          <span className="font-normal text-muted">(presence scale{bill.calls > 0 && `; ${describeBill(bill)}`})</span>
        </h3>
        <ModelBadges models={[model]} />
      </header>
      {Object.entries({ Critique: critique, Justification: justification }).map(
        ([label, text]) =>
          text && (
            <div key={label} className="space-y-1">
              <h4 className="eyebrow">{label}</h4>
              <Markdown>{text}</Markdown>
            </div>
          ),
      )}
      {status !== "valid" && (
        <Notice tone="danger" title={FAULT_TITLES[status]}>
          {fault}
        </Notice>
      )}
      {allocation && (
        <AllocationTable
          cohort={cohort}
          scale={chooseScale([cohort])}
          allocation={allocation}
          priorities={priorities}
          label="Its allocation"
        />
      )}
      {call && (
        <div className="space-y-1 border-t pt-2">
          <RetrievedPassages passages={passages} />
          <Disclosure summary="Exact prompt and raw reply">
            <Call call={call} />
          </Disclosure>
        </div>
      )}
    </article>
  );
}
