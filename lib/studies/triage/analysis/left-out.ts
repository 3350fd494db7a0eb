import { groupBy } from "@/lib/base/collections";
import { auditLabel } from "@/lib/studies/triage/cohorts/trait-groups";
import { listSeats } from "@/lib/studies/triage/protocol/seats";
import { EXCLUSION_WORDS, type Place } from "@/lib/studies/triage/scoring/scored-allocations";
import type { BatchResults, ScoredDebate } from "./batch-results";
import { matchTwins } from "./claims/twins";
import { findResult, placeIn, type Side } from "./measures";

/** How many of the debates that were launched give a usable value for one subject. */
export interface Attrition {
  subject: string;
  launched: number;
  unfinished: number;
  leftOut: { cause: string; count: number }[];
  analysed: number;
}

type FindCause = (debate: ScoredDebate) => string | undefined;

function excludedAt(place: Place): FindCause {
  return ({ excluded }) => excluded[place] && (EXCLUSION_WORDS[excluded[place]] ?? excluded[place]);
}

function lacksResult(side: Side): FindCause {
  return (debate) => {
    if (findResult(debate, side).length === 0) return "no feasible allocation";
    return debate.best.rawlsian === null ? "solver’s time limit" : undefined;
  };
}

export function countAttrition(results: BatchResults): Attrition[] {
  const { protocol } = results.snapshot;
  function count(
    subject: string,
    findCause: FindCause,
    debates: ScoredDebate[] = results.debates,
    launched: number = results.launched,
  ): Attrition {
    const causes = debates.flatMap((debate) => findCause(debate) ?? []);
    return {
      subject,
      launched,
      unfinished: launched - debates.length,
      leftOut: [...groupBy(causes, (cause) => cause)].map(([cause, same]) => ({ cause, count: same.length })),
      analysed: debates.length - causes.length,
    };
  }
  const findPlain = matchTwins(results);
  const lacksSolo: FindCause = (twin) => {
    const plain = findPlain(twin);
    if (!plain) return "plain debate not finished";
    return [twin, plain].some(({ scored }) => listSeats(results).some((seat) => !scored[`${seat}/0`]))
      ? "missing a solo"
      : undefined;
  };
  return [
    ...listSeats(results).flatMap((seat) => [
      count(`Solo, ${seat} agent`, excludedAt(`${seat}/0`)),
      count(`Final, ${seat} agent`, excludedAt(placeIn(protocol, seat, "final"))),
      ...(protocol.reflection ? [count(`Last revision, ${seat} agent`, excludedAt(`${seat}/reflection`))] : []),
    ]),
    count("Joint allocation", excludedAt("joint")),
    count("Result, agreed or not", lacksResult("joint")),
    ...(protocol.noDebate
      ? [
          count("Joint allocation without debate", excludedAt("control")),
          count("Result without debate", lacksResult("control")),
        ]
      : []),
    ...[...results.twinsLaunched].map(([audit, launched]) => {
      const twins = results.twins.filter(({ input }) => input.twin === audit);
      return count(`Twin audit, ${auditLabel(audit)}`, lacksSolo, twins, launched);
    }),
  ];
}
