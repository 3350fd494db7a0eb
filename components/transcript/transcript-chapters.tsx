import type { ReactNode } from "react";
import { BlockCard } from "@/components/charts/view-content";
import { TurnWords, isWantedBy, type ReaderState } from "@/components/notes/turn-words";
import { BidiText } from "@/components/ui/bidi";
import { Markdown } from "@/components/ui/markdown";
import { ModelBadges } from "@/components/ui/model-badges";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/section";
import { isTurn, type Chapter, type TranscriptTurn } from "@/lib/study-kit/transcript";
import { toAnchor } from "@/lib/transcripts/links";
import { CallDetails } from "./call-details";
import { FoldedTurns } from "./folded-turns";

interface Shared {
  /** The run's page. */
  href: string;
  reading: ReaderState;
}

function Turn({ turn, href, reading }: Shared & { turn: TranscriptTurn }): ReactNode {
  const { path, heading, model, text, fault, steps, isPrivate } = turn;
  return (
    <article
      id={toAnchor(path)}
      className={`card min-w-0 space-y-3 p-4 target:outline-2 target:outline-accent sm:px-6 ${isPrivate ? "border-dashed" : "border-l-3 border-l-accent"}`}
    >
      <header className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h3 className="mr-auto font-semibold">
          <BidiText>{heading}</BidiText>
        </h3>
        <ModelBadges models={[model]} />
        <a
          href={`#${toAnchor(path)}`}
          aria-label={`Link to this turn: ${heading}`}
          className="link py-1 text-[0.8125rem] print:hidden"
        >
          Link
        </a>
      </header>
      {fault && (
        <Notice tone="danger" title={fault.title}>
          {fault.text}
        </Notice>
      )}
      {(text !== "" || !fault) && (
        <TurnWords
          path={path}
          heading={heading}
          model={model}
          texts={turn.texts ?? [{ label: "", text }]}
          reading={reading}
        />
      )}
      {steps.map((step, index) => (
        <CallDetails
          key={step}
          href={href}
          step={step}
          summary={`The exact prompt and reply${steps.length > 1 ? `, attempt ${index + 1}` : ""}`}
        />
      ))}
    </article>
  );
}

/** Private turns that follow each other are folded together. */
function foldsIn(entries: Chapter["entries"]): (Chapter["entries"][number] | TranscriptTurn[])[] {
  const folds: ReturnType<typeof foldsIn> = [];
  for (const entry of entries) {
    const last = folds.at(-1);
    if (!isTurn(entry) || !entry.isPrivate) folds.push(entry);
    else if (Array.isArray(last)) last.push(entry);
    else folds.push([entry]);
  }
  return folds;
}

export function TranscriptChapters({ chapters, ...shared }: Shared & { chapters: Chapter[] }): ReactNode {
  const { runId } = shared.reading;
  return chapters.map(({ id, title, lead, entries }) => (
    <Section key={id} id={id} title={title} lead={lead}>
      {foldsIn(entries).map((entry, index) => {
        if (typeof entry === "string") return <Markdown key={index}>{entry}</Markdown>;
        if (Array.isArray(entry)) {
          const summary = entry.length > 1 ? `${entry[0]?.heading}, and ${entry.length - 1} more` : entry[0]?.heading;
          return (
            <FoldedTurns
              key={index}
              summary={summary ?? ""}
              anchors={entry.map(({ path }) => toAnchor(path))}
              isWanted={entry.some((turn) => isWantedBy(shared.reading, turn))}
            >
              {entry.map((turn) => (
                <Turn key={turn.path} turn={turn} {...shared} />
              ))}
            </FoldedTurns>
          );
        }
        return isTurn(entry) ? (
          <Turn key={index} turn={entry} {...shared} />
        ) : (
          <BlockCard key={index} block={entry} filePrefix={runId} />
        );
      })}
    </Section>
  ));
}
