import type { ReactNode } from "react";
import type { ActionResult } from "@/components/ui/action-result";
import { Badge } from "@/components/ui/badge";
import { DeleteButton } from "@/components/ui/delete-button";
import { Link } from "@/components/ui/link";
import { Table } from "@/components/ui/table";
import { formatCount } from "@/lib/base/wording";
import { formatSize } from "@/lib/retrieval/limits";
import { documentHref } from "@/lib/retrieval/links";
import type { DocumentSummary } from "@/lib/store/collections";

interface Props {
  documents: DocumentSummary[];
  /** Null for a collection that cannot be edited. */
  remove: ((collection: string, id: string) => Promise<ActionResult<void>>) | null;
}

export function DocumentTable({ documents, remove }: Props): ReactNode {
  const actions = remove ? [{ figure: <span className="sr-only">Actions</span> }] : [];
  return (
    <Table label="Texts" head={["Title", { figure: "Pages" }, { figure: "Text" }, ...actions]}>
      {documents.map(({ id, collectionName, title, modelWritten, pages, bytes }) => (
        <tr key={id} className="*:align-middle!">
          <th scope="row" className="w-full space-x-2 wrap-anywhere">
            <Link href={documentHref(collectionName, id)} className="link font-medium">
              {title}
            </Link>
            {modelWritten && <Badge>model-written</Badge>}
          </th>
          <td className="figure">{pages > 0 ? formatCount(pages) : "–"}</td>
          <td className="figure">{formatSize(bytes)}</td>
          {remove && (
            <td className="figure">
              <DeleteButton name={title} remove={remove.bind(null, collectionName, id)}>
                Batches that read it keep their own passages.
              </DeleteButton>
            </td>
          )}
        </tr>
      ))}
    </Table>
  );
}
