import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { Markdown } from "@/components/ui/markdown";
import { Verbatim } from "@/components/ui/verbatim";
import { pluralise } from "@/lib/base/wording";
import type { BlindCase, BlindTurn } from "@/lib/studies/coding/snapshot";

function Said({ turn: { speaker, round, text, proposal } }: { turn: BlindTurn }): ReactNode {
  return (
    <div className="space-y-2">
      <p className="font-semibold">
        {speaker}, round {round}
      </p>
      <Markdown>{text}</Markdown>
      {proposal && <Verbatim label={`The proposal of ${speaker} in round ${round}`}>{proposal}</Verbatim>}
    </div>
  );
}

export function BlindTurnCard({ shown: { case: facts, earlier, turn } }: { shown: BlindCase }): ReactNode {
  return (
    <div className="min-w-0 space-y-3">
      <Disclosure summary="The case">
        <Verbatim label="The case">{facts}</Verbatim>
      </Disclosure>
      {earlier.length > 0 && (
        <Disclosure summary={pluralise(earlier.length, "earlier turn")}>
          {earlier.map((one, index) => (
            <Said key={index} turn={one} />
          ))}
        </Disclosure>
      )}
      <div className="card p-5">
        <Said turn={turn} />
      </div>
    </div>
  );
}
