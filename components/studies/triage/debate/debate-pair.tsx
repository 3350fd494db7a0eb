import type { ReactNode } from "react";
import { TableCard } from "@/components/charts/table-card";
import { BidiText } from "@/components/ui/bidi";
import { Link } from "@/components/ui/link";
import { ModelBadges } from "@/components/ui/model-badges";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { debateTitle } from "@/lib/studies/triage/analysis/views/debate-figures";
import type { DebateView } from "@/lib/studies/triage/queries/triage-debate";
import type { Pair, SideBySide } from "@/lib/studies/triage/transcript/side-by-side";
import { OutcomeBadge } from "./outcome-badge";
import { stageCards } from "./transcript-sections";

const COLUMNS = "grid grid-cols-1 gap-4 md:grid-cols-2";

function DebateSummary({ debate: { id, setup, batch, run }, side }: { debate: DebateView; side: number }): ReactNode {
  return (
    <div className="card min-w-0 space-y-1.5 p-4 sm:px-6">
      <p className="eyebrow">Debate {side + 1}</p>
      <h2 className="font-serif text-xl font-semibold">
        <Link href={`/debates/${id}`} className="link">
          {debateTitle(setup)}
        </Link>
      </h2>
      <p className="text-sm text-muted">
        <bdi>{batch.name}</bdi> · <code>{id}</code>
      </p>
      <p className="flex flex-wrap gap-1.5">
        <OutcomeBadge outcome={run.outcome} status={run.status} />
        <ModelBadges models={[run.labels.model ?? []].flat()} />
      </p>
    </div>
  );
}

/** Shows two debates' turns side by side. On a narrow screen, each turn of the first is above its counterpart. */
function StageRows({
  debates,
  stages,
}: { debates: Pair<DebateView> } & Pick<SideBySide["rows"][number], "stages">): ReactNode {
  const sides = debates.map((debate, side) => {
    const stage = stages[side];
    const cards = stage ? stageCards(debate, stage) : [];
    const outcome = stage?.id === "closing" && stage.lead && <Notice title={stage.title}>{stage.lead}</Notice>;
    const missing = (
      <Notice title={debate.finished ? "This debate has no such stage" : "This debate has not come this far"} />
    );
    return stage ? [outcome, ...cards].filter(Boolean) : [missing];
  });
  return Array.from({ length: Math.max(...sides.map((cards) => cards.length)) }, (_, row) => (
    <div key={row} className={COLUMNS}>
      {sides.map((cards, side) => (
        <div key={side} className="flex min-w-0 flex-col gap-1 empty:max-md:hidden *:last:grow">
          {cards[row] && <p className="eyebrow">Debate {side + 1}</p>}
          {cards[row]}
        </div>
      ))}
    </div>
  ));
}

export function DebatePair({ debates, view }: { debates: Pair<DebateView>; view: SideBySide }): ReactNode {
  return (
    <>
      <p className="finding">
        <BidiText>{view.finding}</BidiText>
      </p>
      <div className={COLUMNS}>
        {debates.map((debate, side) => (
          <DebateSummary key={side} debate={debate} side={side} />
        ))}
      </div>
      <div className="space-y-3 empty:hidden">
        {view.cautions.map(({ title, text }) => (
          <Notice key={title} tone="caution" title={title}>
            {text}
          </Notice>
        ))}
      </div>
      <TableCard table={view.scores} filePrefix={debates.map(({ id }) => id).join("-")} />
      {view.rows.map(({ id, title, stages }) => (
        <Section key={id} id={id} title={title}>
          <StageRows debates={debates} stages={stages} />
        </Section>
      ))}
    </>
  );
}
