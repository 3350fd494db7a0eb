import { Fragment, type ReactNode } from "react";
import { StarButton, type StarAction } from "@/components/notes/star-button";
import { Badge } from "@/components/ui/badge";
import { BidiText } from "@/components/ui/bidi";
import { Link } from "@/components/ui/link";
import { LiveRefresh } from "@/components/ui/live-refresh";
import { ModelBadges } from "@/components/ui/model-badges";
import { Table } from "@/components/ui/table";
import { capitalise, pluralise } from "@/lib/base/wording";
import { findNames } from "@/lib/studies/registry";
import type { FoundRuns } from "@/lib/transcripts/find-runs";
import { runHref, withQuery } from "@/lib/transcripts/links";
import type { RunFilters } from "@/lib/transcripts/run-list";
import { SnippetList } from "./snippet-list";

interface Props {
  kind: string;
  found: FoundRuns;
  filters: RunFilters;
  outcomes: Record<string, string>;
  starAction: StarAction;
}

export function RunTable({ kind, found, filters, outcomes, starAction }: Props): ReactNode {
  const { run: noun, runs } = findNames(kind);
  return (
    <>
      {found.runs.some(({ status }) => status === "running") && <LiveRefresh />}
      <Table label={capitalise(runs)} head={[capitalise(noun), "Arm", "Outcome", "Models"]}>
        {found.runs.map(({ id, position, batchName, labels, status, outcome, starred, noteCount }) => {
          const href = withQuery(runHref(findNames(kind), id), { ...filters, in: "list" });
          const snippets = found.snippets.get(id);
          return (
            <Fragment key={id}>
              <tr className={snippets && "*:border-b-0!"}>
                <th scope="row" className="min-w-44">
                  <span className="flex items-center gap-2">
                    <StarButton runId={id} starred={starred} action={starAction} subject={id} />
                    <Link href={href} className="link">
                      {capitalise(noun)} {labels.number ?? position + 1}
                    </Link>
                  </span>
                  <span className="block text-xs text-muted">
                    <bdi>{batchName}</bdi>
                    {noteCount > 0 && ` · ${pluralise(noteCount, "note")}`}
                  </span>
                </th>
                <td className="min-w-40">
                  <BidiText>{labels.arm}</BidiText>
                </td>
                <td className="min-w-40">
                  {outcome ? (
                    (outcomes[outcome] ?? outcome)
                  ) : (
                    <Badge tone={status === "failed" ? "danger" : "plain"}>{capitalise(status)}</Badge>
                  )}
                </td>
                <td className="min-w-60">
                  <ModelBadges models={[labels.model ?? []].flat()} />
                </td>
              </tr>
              {snippets && (
                <tr>
                  <td colSpan={4}>
                    <SnippetList snippets={snippets} href={href} />
                  </td>
                </tr>
              )}
            </Fragment>
          );
        })}
      </Table>
    </>
  );
}
