import { Fragment, type ReactNode } from "react";
import { RoleMarker } from "@/components/charts/role-marker";
import { StarButton, type StarAction } from "@/components/notes/star-button";
import { SnippetList } from "@/components/transcript/snippet-list";
import { Link } from "@/components/ui/link";
import { Scrollable } from "@/components/ui/table";
import { capitalise, pluralise } from "@/lib/base/wording";
import type { Role } from "@/lib/figures/roles";
import { describeModel } from "@/lib/models/model-name";
import type { ListedRun } from "@/lib/store/run-lists";
import { debatesHref, listedDebateHref, type DebateFilters } from "@/lib/studies/triage/links";
import { listSeats, nameLineUp } from "@/lib/studies/triage/protocol/seats";
import type { DebateQuery } from "@/lib/studies/triage/queries/debate-list";
import { formatMetric, FRAMEWORKS, METRICS, type Framework } from "@/lib/studies/triage/scoring/frameworks";
import { EXCLUSION_WORDS } from "@/lib/studies/triage/scoring/scored-allocations";
import type { Snippets } from "@/lib/transcripts/snippets";
import { OutcomeBadge } from "./outcome-badge";

interface Props {
  runs: ListedRun[];
  filters: DebateFilters;
  sort: DebateQuery["sort"];
  snippets: Map<string, Snippets>;
  starAction: StarAction;
}

function MetricHeading({
  framework,
  filters,
  sort,
}: Pick<Props, "filters" | "sort"> & { framework: Framework }): ReactNode {
  const { name, short, better, meaning } = METRICS[framework];
  const order = sort?.measure === framework ? (sort.descending ? "descending" : "ascending") : undefined;
  const href = debatesHref({ ...filters, sort: framework, order: order && (order === "descending" ? "asc" : "desc") });
  return (
    <th scope="col" aria-sort={order} className="figure">
      <Link href={href} scroll={false} title={`${name}. ${meaning}`} className="quiet-link block">
        <span className="block font-semibold text-ink">
          {order && <span aria-hidden>{order === "descending" ? "▼ " : "▲ "}</span>}
          {short}
        </span>
        <span className="block font-normal">{capitalise(framework)}</span>
        <span className="block font-normal">{better} is better</span>
      </Link>
    </th>
  );
}

function ScoreCells({ run: { values, excluded } }: { run: ListedRun }): ReactNode {
  if (!values || Object.keys(values).length === 0) {
    return (
      <td colSpan={FRAMEWORKS.length} className="text-right! text-muted">
        {excluded ? `No allocation: ${EXCLUSION_WORDS[excluded] ?? excluded}` : "No scores"}
      </td>
    );
  }
  return FRAMEWORKS.map((framework) => (
    <td key={framework} className={`figure ${excluded ? "text-danger" : ""}`}>
      {formatMetric(framework, values[framework])}
      {excluded && <span className="block text-xs">{excluded}</span>}
    </td>
  ));
}

export function DebateTable({ runs, filters, sort, snippets, starAction }: Props): ReactNode {
  return (
    <div className="space-y-2">
      <Scrollable label="Debates" className="card">
        <table className="data-table">
          <thead>
            <tr>
              <th scope="col">Debate</th>
              <th scope="col">Batch</th>
              <th scope="col">Outcome</th>
              {FRAMEWORKS.map((framework) => (
                <MetricHeading key={framework} framework={framework} filters={filters} sort={sort} />
              ))}
            </tr>
          </thead>
          <tbody>
            {runs.map((run) => {
              const label = (name: string): string => String(run.labels[name]);
              const found = snippets.get(run.id);
              const hasSnippets = found !== undefined && found.shown.length > 0;
              return (
                <Fragment key={run.id}>
                  <tr className={hasSnippets ? "*:border-b-0!" : "hover:bg-wash/60"}>
                    <th scope="row" className="min-w-64">
                      <div className="flex items-start gap-2.5">
                        <div className="pt-0.5">
                          <StarButton runId={run.id} starred={run.starred} action={starAction} subject={run.id} />
                        </div>
                        <div>
                          <span className="mr-1.5 whitespace-nowrap">
                            {listSeats(run.labels).map((seat) => (
                              <RoleMarker key={seat} role={label(`${seat}Role`) as Role} />
                            ))}
                          </span>
                          <Link href={listedDebateHref(run.id, filters)} className="link">
                            {nameLineUp(listSeats(run.labels).map(label))}
                          </Link>
                          <span className="block text-xs text-muted">
                            No. {run.position + 1} · <bdi>{label("cohortName")}</bdi>
                            {run.noteCount > 0 && ` · ${pluralise(run.noteCount, "note")}`}
                          </span>
                        </div>
                      </div>
                    </th>
                    <td className="min-w-52">
                      <Link href={`/batches/${run.batchId}`} className="quiet-link">
                        <bdi>{run.batchName}</bdi>
                      </Link>{" "}
                      <span className="text-xs whitespace-nowrap text-muted">{label("scale")} scale</span>
                      <span className="block text-xs text-muted">
                        {[run.labels.model ?? []].flat().map(describeModel).join(" + ")}
                      </span>
                      {run.labels.arm && <bdi className="block text-xs text-muted">Arm: {label("arm")}</bdi>}
                    </td>
                    <td className="whitespace-nowrap">
                      <OutcomeBadge outcome={run.outcome} status={run.status} />
                    </td>
                    <ScoreCells run={run} />
                  </tr>
                  {hasSnippets && (
                    <tr>
                      <td colSpan={3 + FRAMEWORKS.length} className="pt-0! pb-4!">
                        <SnippetList snippets={found} href={listedDebateHref(run.id, filters)} />
                      </td>
                    </tr>
                  )}
                </Fragment>
              );
            })}
          </tbody>
        </table>
      </Scrollable>
      <p className="text-[0.8125rem] text-muted">
        Select a metric to sort by it; infeasible and missing allocations sort last.{" "}
        <Link href="/method#metrics" className="link">
          What the metrics mean
        </Link>
      </p>
    </div>
  );
}
