import type { ReactNode } from "react";
import { roleColour, RoleMarker } from "@/components/charts/role-marker";
import { TurnWords, type ReaderState } from "@/components/notes/turn-words";
import { Badge } from "@/components/ui/badge";
import { ModelBadges } from "@/components/ui/model-badges";
import { Notice } from "@/components/ui/notice";
import { capitalise } from "@/lib/base/wording";
import { markSpeaker } from "@/lib/studies/triage/analysis/views/debate-figures";
import { profileTitle } from "@/lib/studies/triage/profiles/profile";
import { AGENT_LABELS } from "@/lib/studies/triage/protocol/seats";
import { getParticipant, type DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import { EXCLUSION_WORDS } from "@/lib/studies/triage/scoring/scored-allocations";
import type { SpokenTurn } from "@/lib/studies/triage/transcript/stages";
import { toAnchor } from "@/lib/transcripts/links";
import { TurnEvidence } from "./turn-evidence";

interface Props {
  runId: string;
  setup: DebateSetup;
  spoken: SpokenTurn;
  /** Given on the debate's own page. Elsewhere the turn takes no notes, and links to that page. */
  reading?: ReaderState;
  /** The allocation, if there is one. */
  children?: ReactNode;
}

export function TurnCard({ runId, setup, spoken, reading, children }: Props): ReactNode {
  const { path, heading, deed, texts, fault, turn } = spoken;
  const { profile, model, passages } = getParticipant(setup, turn.speaker);
  const anchor = toAnchor(path);
  return (
    <article
      id={reading && anchor}
      className="card @container min-w-0 border-l-3 target:outline-2 target:outline-accent"
      style={{ borderLeftColor: roleColour(profile.kind) }}
    >
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 pt-4 sm:px-6">
        <h3 className="font-semibold">
          <RoleMarker {...markSpeaker(setup, turn.speaker)} /> <bdi>{profileTitle(profile)}</bdi>{" "}
          <span className="font-normal text-muted">
            ({AGENT_LABELS[turn.speaker]}), {deed}
          </span>
        </h3>
        {turn.status !== "valid" && (
          <Badge tone="danger">{capitalise(EXCLUSION_WORDS[turn.status] ?? turn.status)}</Badge>
        )}
        <span className="flex min-w-0 items-center gap-3 sm:ml-auto">
          <ModelBadges models={[model]} />
          <a
            href={`${reading ? "" : `/debates/${runId}`}#${anchor}`}
            aria-label={`Link to this turn: ${AGENT_LABELS[turn.speaker]}, ${deed}`}
            className="link py-1 text-[0.8125rem] print:hidden"
          >
            Link
          </a>
        </span>
      </header>
      <div className="grid grid-cols-1 gap-x-10 gap-y-5 p-4 sm:px-6 @4xl:grid-cols-[minmax(0,1fr)_minmax(0,33rem)]">
        <div className="space-y-4">
          {fault && (
            <Notice tone="danger" title={fault.title}>
              {fault.text}
            </Notice>
          )}
          <TurnWords path={path} heading={heading} model={model} texts={texts} reading={reading} />
        </div>
        {children}
      </div>
      <TurnEvidence runId={runId} utterance={turn} library={passages} />
    </article>
  );
}
