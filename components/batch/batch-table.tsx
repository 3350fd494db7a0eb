import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { LiveRefresh } from "@/components/ui/live-refresh";
import { LocalTime } from "@/components/ui/local-time";
import { ModelBadges } from "@/components/ui/model-badges";
import { Table } from "@/components/ui/table";
import { formatCount, pluralise } from "@/lib/base/wording";
import type { ListedBatch } from "@/lib/batches/batch-list";
import { describeCost } from "@/lib/models/prices";
import { findNames } from "@/lib/studies/registry";
import { BatchTags } from "./batch-about";
import { BatchStatusBadge } from "./batch-status-badge";

export function BatchTable({ batches }: { batches: ListedBatch[] }): ReactNode {
  return (
    <>
      {batches.some(({ status }) => status === "running") && <LiveRefresh />}
      <Table label="Batches" head={["Batch", "Status", { figure: "Done" }, { figure: "Cost" }, "Models", "Launched"]}>
        {batches.map((batch) => {
          const {
            id,
            name,
            description,
            kind,
            status,
            doneRuns,
            failedRuns,
            bill,
            runCount,
            models,
            author,
            createdAt,
          } = batch;
          return (
            <tr key={id}>
              <th scope="row" className="min-w-44">
                <Link href={`/batches/${id}`} className="link">
                  <bdi>{name}</bdi>
                </Link>
                {description && (
                  <span dir="auto" className="line-clamp-1 max-w-md text-xs font-normal text-muted">
                    {description}
                  </span>
                )}
                <span className="flex flex-wrap gap-x-1 empty:hidden">
                  <BatchTags batch={batch} />
                </span>
              </th>
              <td>
                <BatchStatusBadge status={status} />
              </td>
              <td className="figure">
                {formatCount(doneRuns)} of {pluralise(runCount, findNames(kind).run, findNames(kind).runs)}
                {failedRuns > 0 && <span className="text-danger">, {formatCount(failedRuns)} failed</span>}
              </td>
              <td className="figure">{bill.calls === 0 ? "nothing" : describeCost(bill).replace("cost ", "")}</td>
              <td className="min-w-60">
                <ModelBadges models={models} />
              </td>
              <td className="text-muted">
                <LocalTime time={createdAt.toISOString()} />
                {author && (
                  <span className="block">
                    by <bdi>{author}</bdi>
                  </span>
                )}
              </td>
            </tr>
          );
        })}
      </Table>
    </>
  );
}
