import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { capitalise } from "@/lib/base/wording";
import { OUTCOME_WORDS, type Outcome } from "@/lib/studies/triage/protocol/debate";

const TONES: Record<string, Tone> = { impasse: "caution", "no-joint": "caution", failed: "danger", running: "active" };

export function OutcomeBadge({ outcome, status }: { outcome: string | null; status: string }): ReactNode {
  return (
    <Badge tone={TONES[outcome ?? status]}>
      {outcome ? OUTCOME_WORDS[outcome as Outcome].label : capitalise(status)}
    </Badge>
  );
}
