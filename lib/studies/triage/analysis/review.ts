import { distinct, groupBy, itemAt, recordOf } from "@/lib/base/collections";
import { formatCount, formatList, pluralise } from "@/lib/base/wording";
import { describeRetrieval } from "@/lib/retrieval/retrieval";
import { auditLabel } from "@/lib/studies/triage/cohorts/trait-groups";
import { nameFactor, type Factor } from "@/lib/studies/triage/protocol/factors";
import { atSeat, countAgents, isCommittee, listSeats, SEATS } from "@/lib/studies/triage/protocol/seats";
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
import { findLevel, listFactors, listLevels } from "./claims/experiment";
import { findLeadScore } from "./claims/fairness";
import { describeQuorum, describeSeat, describeWording } from "./describe-settings";
import { isPlain } from "./summaries";
import { nameScores } from "./views/words";

const OPENINGS: Record<Protocol["opener"], string> = {
  alternate: "the opener alternating between cohorts",
  ...recordOf(SEATS, (seat) => `the ${seat} agent opening`),
  both: "each agent opening in a debate of its own",
  each: "each agent opening in a debate of its own",
  together: "all writing each round at once and seeing only earlier rounds",
};

const CLOSINGS: Record<Protocol["closing"], string> = {
  ratify: "the opener drafted a joint allocation, which was accepted or rejected",
  vote: "each agent ranked the distinct feasible finals, shown unnamed in a seeded order, and the Borda count chose among them, with ties by lot",
  mediator: "a mediator wrote the joint allocation",
  midpoint: "their midpoint was the joint allocation",
};

function describeArms(arms: BatchResults[]): string | false {
  const describe = (factor: Factor, level: string): string => {
    const arm = arms.find((one) => findLevel(one, factor) === level);
    const seats = arm && listSeats(arm).map((seat) => describeSeat(atSeat(arm.snapshot, seat), []));
    return factor === "seats" ? `“${level}”: ${seats?.join(" | ")}` : level;
  };
  const factors = listFactors(arms).map(
    ({ factor, levels }) => `${nameFactor(factor)} (${levels.map((level) => describe(factor, level)).join(", ")})`,
  );
  return (
    arms.length > 1 &&
    `The design had ${arms.length} arms on the same cohorts, varying ${formatList(factors)}. Where the arms differ in a setting, what follows gives the first arm’s.`
  );
}

function describeWordings(arms: BatchResults[]): string {
  const wordings = distinct(arms.map(({ snapshot }) => describeWording(getWording(snapshot.protocol))));
  return `The prompts had the wording ${wordings.join(", or ")}.`;
}

function describeDesign(arms: BatchResults[]): (string | false | null | undefined)[] {
  const { snapshot, batch, launched } = poolArms(arms);
  const { protocol, cohorts } = snapshot;
  const snapshots = arms.map((arm) => arm.snapshot);
  const mediator = snapshots.find((one) => one.mediator)?.mediator;
  const sizes = distinct(cohorts.map(({ cohort }) => cohort.patients.length)).sort((a, b) => a - b);
  const size = distinct([sizes[0], sizes.at(-1)]).join(" to ");
  return [
    `${arms.every((arm) => countAgents(arm) === countAgents(snapshot)) ? countAgents(snapshot) : "Committees of agents"} shared scarce hospital resources in ${pluralise(launched, "debate")} on ${pluralise(cohorts.length, "cohort")} of ${size} patients (seed ${protocol.seed}).`,
    snapshot.confirms &&
      `The batch repeated “${snapshot.confirms.name}” (${snapshot.confirms.id}) on new cohorts, as a confirmation.`,
    describeArms(arms),
    ...listSeats(snapshot).map(
      (seat) => `The ${seat} agent was: ${describeSeat(atSeat(snapshot, seat), batch.warnings ?? [])}.`,
    ),
    mediator && `The mediator was: ${describeSeat([mediator], batch.warnings ?? [])}.`,
    snapshots.every(({ isReversed }) => isReversed) && "Patients were listed in reverse.",
    snapshots.flatMap(listParticipants).some(({ passages }) => passages.length > 0) &&
      `An agent with texts retrieved ${pluralise(protocol.passagesPerTurn, "passage")} a turn, by ${describeRetrieval(protocol.retrieval)}.`,
    describeWordings(arms),
    `Each agent allocated alone, and then they debated for ${pluralise(protocol.rounds, "round")}, with ${OPENINGS[protocol.opener]}.`,
    snapshots.some((one) => one.protocol.answer === "priorities") &&
      "Agents who answered in priorities gave one to each patient, and a fixed rule turned them into amounts.",
    `Unless their finals were equal, ${distinct(snapshots.map((one) => CLOSINGS[one.protocol.closing])).join("; or, in other arms, ")}.`,
    arms.some(isCommittee) &&
      "A seat with no feasible final proposed nothing in the closing, and one with no usable vote was left out of the count.",
    arms.some((arm) => isCommittee(arm) && arm.snapshot.protocol.closing === "ratify") &&
      `A draft needed the favour of ${describeQuorum(protocol).toLowerCase()}, its author included; if the opener’s was unusable, the next seat drafted.`,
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
      ? `${pluralise(reasons.length, "allocation")} of the debates and their controls${arms.length > 1 ? ", over all arms," : ""} ${reasons.length === 1 ? "was" : "were"} unusable or not reached (${counts.join("; ")}). Without a joint allocation, the mean of the agents’ feasible finals stood as the result.`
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
          seats: listSeats(arm),
          failedDebates: arm.failed.filter(isPlain).length,
        })),
      },
    };
  },
};
