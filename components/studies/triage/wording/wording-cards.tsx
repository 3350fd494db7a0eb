import type { ReactNode } from "react";
import { OnlyFor } from "@/components/access/viewer";
import { Link } from "@/components/ui/link";
import { pluralise } from "@/lib/base/wording";
import { findShippedWording, listChanges, type Wording } from "@/lib/studies/triage/wordings/wording";
import { withQuery } from "@/lib/transcripts/links";

const SUMMARIES: Record<string, string> = {
  hospital: "States the task and the limits. Agents learn how the debate is settled only at its end.",
  "hospital-committee":
    "Agents are told from the start that they must agree, and what part of a dose is worth. Each sees its own solo.",
};

export function WordingCards({ wordings }: { wordings: Wording[] }): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2 lg:grid-cols-3">
      {wordings.map((wording) => {
        const { name } = wording;
        const isShipped = findShippedWording(name) !== undefined;
        return (
          <li key={name} className="card space-y-1.5 p-5">
            <h3 className="font-serif text-xl font-semibold wrap-anywhere">
              <bdi>{name}</bdi>
            </h3>
            <p className="text-muted">
              {isShipped
                ? SUMMARIES[name]
                : `Differs from hospital in ${pluralise(listChanges(wording).length, "template")}.`}
            </p>
            <OnlyFor role="researcher">
              <Link
                href={withQuery("/wordings", { [isShipped ? "from" : "edit"]: name })}
                className="link block w-fit text-sm"
              >
                {isShipped ? "Edit a copy" : "Edit"}
                <span className="sr-only">: {name}</span>
              </Link>
            </OnlyFor>
          </li>
        );
      })}
    </ul>
  );
}
