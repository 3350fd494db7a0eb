import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { BidiLines } from "@/components/ui/bidi";
import { Link } from "@/components/ui/link";
import type { Lineage } from "@/lib/batches/batch-details";
import type { Batch } from "@/lib/store/batches";
import { withQuery } from "@/lib/transcripts/links";

const MOST_DIFFERENCES = 8;

export function BatchTags({ batch: { tags, archivedAt, importedAt } }: { batch: Batch }): ReactNode {
  return (
    <>
      {importedAt && <Badge tone="active">Imported</Badge>}
      {archivedAt && <Badge tone="caution">Archived</Badge>}
      {tags.map((tag) => (
        <Link
          key={tag}
          href={withQuery("/batches", { tag, archived: archivedAt ? "any" : undefined })}
          className="py-0.5"
        >
          <Badge>#{tag}</Badge>
        </Link>
      ))}
    </>
  );
}

function BatchLink({ id, name }: Pick<Batch, "id" | "name">): ReactNode {
  return (
    <Link href={`/batches/${id}`} className="link">
      <bdi>{name}</bdi>
    </Link>
  );
}

/** A batch's description, the batch that it came from with what differs, and its own reruns. */
export function BatchAbout({ description, parent, reruns }: Lineage & Pick<Batch, "description">): ReactNode {
  const { differences = [] } = parent ?? {};
  const more = differences.length - MOST_DIFFERENCES;
  return (
    <span className="block space-y-1 text-sm wrap-anywhere">
      {description && (
        <span className="block whitespace-pre-line">
          <BidiLines>{description}</BidiLines>
        </span>
      )}
      {parent && (
        <span className="block">
          Run again from <BatchLink {...parent} />
          {differences.length === 0
            ? ", with the same settings"
            : `, with ${differences.slice(0, MOST_DIFFERENCES).join("; ")}`}
          {more > 0 && `; and ${more} more`}.
        </span>
      )}
      {reruns.length > 0 && (
        <span className="flex flex-wrap gap-x-3">
          Run again as
          {reruns.map(({ id, name }) => (
            <BatchLink key={id} id={id} name={name} />
          ))}
        </span>
      )}
    </span>
  );
}
