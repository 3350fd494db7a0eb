import type { ReactNode } from "react";
import { OnThisPage } from "@/components/transcript/run-navigation";
import { distinct } from "@/lib/base/collections";
import type { DebateView } from "@/lib/studies/triage/queries/triage-debate";

export function DebateNavigation({ transcript }: Pick<DebateView, "transcript">): ReactNode {
  const hasBegun = transcript.solos.length > 0;
  const places = [
    hasBegun && ["scores", "Scores"],
    ["patients", "Patients"],
    hasBegun && ["solos", "Solos"],
    ...distinct(transcript.turns.map(({ round }) => round)).map((round) => [`round-${round}`, `Round ${round}`]),
    Boolean(transcript.outcome ?? transcript.draft) && ["closing", "Closing"],
    transcript.reflections.length > 0 && ["reflection", "Reflection control"],
  ].filter((place) => place !== false);
  return <OnThisPage places={places} />;
}
