import { itemAt } from "@/lib/base/collections";
import { journalledTools } from "@/lib/engine/run-tools";
import { seededRandom, type Random } from "@/lib/stats/random";
import { batchResults, type BatchResults, type FinishedDebate } from "@/lib/studies/triage/analysis/batch-results";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { STORED_PROFILES } from "@/lib/studies/triage/profiles/stored-profiles";
import { SEATS, type Debate, type Turn } from "@/lib/studies/triage/protocol/debate";
import { setUpDebate, type DebateSetup } from "@/lib/studies/triage/protocol/snapshot";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import { digestDebate } from "@/lib/studies/triage/scoring/digest";
import { triageStudy } from "@/lib/studies/triage/triage-study";
import type { Catalog } from "@/lib/study-kit/protocol";

const CATALOG: Catalog = {
  cohorts: () => Promise.resolve(new Map()),
  profiles: () => Promise.resolve(new Map(STORED_PROFILES.map((profile) => [profile.name, profile]))),
  collection: () => Promise.resolve([]),
  keep: () => undefined,
};

/** The allocations of a made-up debate. Null is an unreadable turn, or an impasse. */
export type Allocations = Record<"solos" | "finals", [Allocation | null, Allocation | null]> & {
  joint: Allocation | null;
};
export type Players = (cohort: Cohort, random: Random) => Allocations | Promise<Allocations>;

function makeDebate({ protocol }: DebateSetup, { solos, finals, joint }: Allocations): Debate {
  const turns = (allocations: (Allocation | null)[], round: number | null): Turn[] =>
    allocations.map((allocation, seat) => ({
      ...{ critique: null, justification: "", workings: null, fault: null, attempts: [], passages: [] },
      stage: round === null ? "solo" : "round",
      speaker: itemAt(SEATS, seat),
      status: allocation ? "valid" : "unreadable",
      round,
      allocation,
    }));
  const outcome = !joint ? "impasse" : protocol.closing === "midpoint" ? "midpoint" : "ratified";
  return {
    solos: turns(solos, null),
    turns: turns(finals, protocol.rounds),
    reflections: [],
    draft: null,
    vote: null,
    joint,
    outcome,
  };
}

/** A batch's results without a database: from the rule-based agents, or from `players` whose truth the test knows. */
export async function simulatedBatch(study: object, players?: Players): Promise<BatchResults> {
  const spec = triageStudy.protocol.spec.parse({
    kind: "triage",
    first: { profiles: ["care"] },
    second: { profiles: ["baseline"] },
    ...study,
  });
  const snapshot = await triageStudy.protocol.resolve(spec, CATALOG);
  const finished: FinishedDebate[] = [];
  for (const input of triageStudy.protocol.plan(snapshot)) {
    const id = `simulated-${finished.length + 1}`;
    if (players) {
      const setup = setUpDebate(snapshot, input);
      const random = seededRandom(input.seed);
      const debate = makeDebate(setup, await players(setup.cohort, random));
      finished.push({ id, input, outcome: debate.outcome, digest: await digestDebate(setup, debate, random) });
    } else {
      const debate = await triageStudy.protocol.run(
        snapshot,
        input,
        journalledTools({ id, batchId: "simulated", input }, []),
      );
      finished.push({
        id,
        input,
        outcome: debate.outcome,
        digest: await digestDebate(setUpDebate(snapshot, input), debate, seededRandom(input.seed, "averaging")),
      });
    }
  }
  return batchResults({ id: "simulated", name: spec.name, productVersion: "0" }, snapshot, finished);
}
