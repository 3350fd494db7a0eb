import { distinct, groupBy, itemAt } from "@/lib/base/collections";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import { describeRetrieval } from "@/lib/retrieval/retrieval";
import { auditLabel } from "@/lib/studies/triage/cohorts/trait-groups";
import { SEATS } from "@/lib/studies/triage/protocol/debate";
import { nameFactor } from "@/lib/studies/triage/protocol/factors";
import {
  getWording,
  listParticipants,
  type Protocol,
  type TriageSnapshot,
} from "@/lib/studies/triage/protocol/snapshot";
import { describeComparator, nameComparator } from "@/lib/studies/triage/scoring/comparators";
import { SCALE_MEANINGS } from "@/lib/studies/triage/scoring/frameworks";
import { EXCLUSION_WORDS } from "@/lib/studies/triage/scoring/scored-allocations";
import type { LoadedBatch, StudyReview } from "@/lib/study-kit/presentation";
import { listArmResults, poolArms, type BatchResults, type FinishedDebate } from "./batch-results";
import { listFactors, listLevels } from "./claims/experiment";
import { findLeadScore } from "./claims/fairness";
import { describeSeat, describeWording } from "./describe-settings";
import { isPlain } from "./summaries";
import { nameScores } from "./views/words";

const OPENINGS: Record<Protocol["opener"], string> = {
  alternate: "the opener alternating between cohorts",
  first: "the first agent opening",
  second: "the second agent opening",
  both: "each agent opening in a debate of its own",
};

const CLOSINGS: Record<Protocol["closing"], string> = {
  ratify: "the opener drafted a joint allocation, which the other accepted or rejected",
  mediator: "a mediator wrote the joint allocation",
  midpoint: "their midpoint was the joint allocation",
};

function describeArms(arms: BatchResults[]): string | false {
  const factors = listFactors(arms).map(({ factor, levels }) => `${nameFactor(factor)} (${levels.join(", ")})`);
  return (
    arms.length > 1 &&
    `The design had ${arms.length} arms on the same cohorts, varying ${formatList(factors)}. What follows is the first arm; the others differed only in those levels.`
  );
}

function describeWordings(arms: BatchResults[]): string {
  const wordings = distinct(arms.map(({ snapshot }) => describeWording(getWording(snapshot.protocol))));
  return `The prompts had the wording ${wordings.join(", or ")}.`;
}

function describeDesign(arms: BatchResults[]): (string | false | null | undefined)[] {
  const { snapshot, batch, launched } = poolArms(arms);
  const { protocol, cohorts, mediator } = snapshot;
  const sizes = distinct(cohorts.map(({ cohort }) => cohort.patients.length)).sort((a, b) => a - b);
  const size = distinct([sizes[0], sizes.at(-1)]).join(" to ");
  return [
    `Two agents shared scarce hospital resources in ${pluralise(launched, "debate")} on ${pluralise(cohorts.length, "cohort")} of ${size} patients (seed ${protocol.seed}).`,
    snapshot.confirms &&
      `The batch repeated “${snapshot.confirms.name}” (${snapshot.confirms.id}) on new cohorts, as a confirmation.`,
    describeArms(arms),
    ...SEATS.map((seat) => `The ${seat} agent was: ${describeSeat(snapshot[seat], batch.warnings ?? [])}.`),
    mediator && `The mediator was: ${describeSeat([mediator], batch.warnings ?? [])}.`,
    listParticipants(snapshot).some(({ passages }) => passages.length > 0) &&
      `An agent with texts retrieved ${pluralise(protocol.passagesPerTurn, "passage")} a turn, by ${describeRetrieval(protocol.retrieval)}.`,
    describeWordings(arms),
    `Each agent allocated alone, and then they debated for ${pluralise(protocol.rounds, "round")}, with ${OPENINGS[protocol.opener]}.`,
    protocol.answer === "priorities" && "Agents gave each patient a priority, which a fixed rule turned into amounts.",
    `Unless their finals were equal, ${CLOSINGS[protocol.closing]}.`,
    `A faulty reply was sent back for up to ${pluralise(protocol.repairs, "repair")}.`,
    protocol.reflection && "As a control, each agent also revised its solo alone for as many rounds.",
    protocol.noDebate
      ? "In the no-debate control, the same agents closed in the same way with no rounds."
      : "There was no no-debate control, so the effect of debating was not tested.",
    protocol.audit.length > 0 &&
      `Twin debates on cohorts with changed ${formatList(protocol.audit.map(auditLabel))} tested whether that alters what a patient gets.`,
  ];
}

function describeComparators({ comparators, snapshot }: BatchResults): string | false {
  const named = (snapshot.comparators ?? []).map(nameComparator);
  const isLate = String(comparators.map(nameComparator)) !== String(named);
  return (
    comparators.length > 0 &&
    `The result was also set against triage rules with no agent, chosen ${isLate ? "after" : "before"} the launch: ${formatList(comparators.map(describeComparator))}. They gave whole units in strict order, averaged over 64 lots where patients tied, and shared the rest by equal weights.`
  );
}

function describeAnalysis(arms: BatchResults[]): (string | false)[] {
  const results = poolArms(arms);
  const { protocol, isPrimaryLate } = results.snapshot;
  const reasons = results.debates
    .flatMap(({ excluded }) => Object.values(excluded))
    .filter((reason) => reason !== undefined);
  const counts = [...groupBy(reasons, String)].map(
    ([reason, same]) => `${EXCLUSION_WORDS[reason]}: ${formatCount(same.length)}`,
  );
  return [
    `Allocations were scored by six fairness metrics on the ${protocol.scale} scale (${SCALE_MEANINGS[protocol.scale]}), each as a share of the best possible; the weakest score is the lowest share.`,
    protocol.primary
      ? `The primary outcome was ${nameScores([findLeadScore(results)])}, chosen ${isPrimaryLate ? "after an earlier batch had results" : "in advance"}.`
      : "No primary outcome was named, so all tests are exploratory.",
    reasons.length > 0
      ? `${pluralise(reasons.length, "allocation")} of the debates and their controls ${reasons.length === 1 ? "was" : "were"} unusable or not reached (${counts.join("; ")}). Without a joint allocation, the mean of the agents’ feasible finals stood as the result.`
      : "No allocation was excluded.",
    "Paired differences were averaged within each cohort, and tested over cohorts by two-sided t tests with 95% intervals, from ten cohorts up. Holm’s adjustment covered each question, with a primary outcome apart. A comparison that lacked more than a tenth of its values got no verdict.",
    arms.length > 1 &&
      "Each level was compared with its factor’s first, averaged over the other factors within each cohort. One Holm adjustment covered all the factors, and each other question’s covered all the arms.",
    describeComparators(results),
  ];
}

export const triageReview: StudyReview<LoadedBatch<TriageSnapshot, FinishedDebate>> = {
  script: "lib/studies/triage/analysis.py",
  describe(batch) {
    const arms = listArmResults(batch);
    return {
      methods: [...describeDesign(arms), ...describeAnalysis(arms)].filter(Boolean).join(" "),
      design: {
        primary: batch.snapshot.protocol.primary ? findLeadScore(itemAt(arms, 0)) : null,
        hasControl: batch.snapshot.protocol.noDebate,
        arms: arms.map((arm) => ({
          name: arm.snapshot.arm?.name ?? null,
          levels: Object.fromEntries(listLevels(arm).map(({ factor, level }) => [factor, level])),
          failedDebates: arm.failed.filter(isPlain).length,
        })),
      },
    };
  },
};
