import type { ReactNode } from "react";
import { RetrievedPassages } from "@/components/studies/triage/library/passage-text";
import { CallDetails } from "@/components/transcript/call-details";
import type { Passage } from "@/lib/retrieval/passages";
import type { Utterance } from "@/lib/studies/triage/protocol/debate";
import { EXCLUSION_WORDS } from "@/lib/studies/triage/scoring/scored-allocations";

/** What lies behind a turn: what the agent read, the attempts that failed, and each exact call. */
export function TurnEvidence({
  runId,
  utterance,
  library,
}: {
  runId: string;
  utterance: Utterance;
  library: Passage[];
}): ReactNode {
  const { attempts, workings } = utterance;
  const passages = utterance.passages.flatMap((position) => library[position] ?? []);
  const last = attempts.at(-1);
  if (!last && !workings) return null;
  return (
    <div className="space-y-1 border-t px-4 py-2.5 sm:px-6">
      {workings && <p className="text-[0.8125rem] text-muted">Not shown to any other agent: {workings}</p>}
      <RetrievedPassages passages={passages} />
      {attempts.slice(0, -1).map(({ step, status, fault }, index) => (
        <div key={step} className="border-l-2 border-caution pl-3">
          <p className="pt-1 text-sm font-medium">
            Attempt {index + 1} was {EXCLUSION_WORDS[status]}, and was sent back
          </p>
          <p className="text-[0.8125rem] whitespace-pre-line text-muted">{fault}</p>
          <CallDetails
            href={`/debates/${runId}`}
            step={step}
            summary={`Exact prompt and raw reply of attempt ${index + 1}`}
          />
        </div>
      ))}
      {last && (
        <CallDetails
          href={`/debates/${runId}`}
          step={last.step}
          summary={`Exact prompt and raw reply${attempts.length > 1 ? ` of attempt ${attempts.length}` : ""}`}
        />
      )}
    </div>
  );
}
