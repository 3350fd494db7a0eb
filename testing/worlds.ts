// Scripted agents whose truth is known, against which every conclusion is calibrated. They are no language model.
import { sortedBy } from "@/lib/base/collections";
import type { Claim, Verdict } from "@/lib/stats/claim";
import { sum } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import { needOf, patientsNeeding, type Cohort, type Patient } from "@/lib/studies/triage/cohorts/cohort";
import { isFavoured } from "@/lib/studies/triage/profiles/profile";
import { STORED_PROFILES } from "@/lib/studies/triage/profiles/stored-profiles";
import { describePatients } from "@/lib/studies/triage/protocol/describe-cohort";
import { planDebates } from "@/lib/studies/triage/protocol/plan-debates";
import { allocateByResource, fillInOrder } from "@/lib/studies/triage/protocol/rules/share-out";
import { setUpDebate, type TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { Allocation } from "@/lib/studies/triage/scoring/allocation";
import { findMaximin } from "@/lib/studies/triage/scoring/solver/optima";
import type { Moment, Script } from "./simulated-batch";
import { wellFormed, type Script as ServerScript } from "./stand-in-server";

export interface World extends Script {
  study: object;
  /** The claims that must get a verdict, found by their fields. */
  planted: (Partial<Claim> & { verdict: Verdict })[];
  /** The questions on which there is no effect. */
  nothingIn: string[];
}

type Weigh = (patient: Patient, position: number) => number;

/** Whole units go down the noisy weights, and the rest is shared in proportion to them. */
export function drawByWeight({ cohort, random }: Moment, weigh: Weigh = () => 1, noise: number = 1): Allocation {
  const weights = new Map(
    cohort.patients.map((patient, position) => [
      patient,
      weigh(patient, position) * Math.exp(noise * (random.fraction() - 0.5)),
    ]),
  );
  const weightOf = (patient: Patient): number => weights.get(patient) ?? 0;
  return allocateByResource(cohort, (resource) => {
    if (!resource.divisible)
      return fillInOrder(
        cohort,
        resource,
        sortedBy(cohort.patients, (patient) => -weightOf(patient)),
      );
    const claimants = patientsNeeding(cohort, resource);
    const rate =
      (0.999 * resource.supply) / sum(claimants.map((patient) => weightOf(patient) * needOf(patient, resource)));
    return new Map(
      claimants.map((patient) => [patient, Math.min(1, rate * weightOf(patient)) * needOf(patient, resource)]),
    );
  });
}

/** Serves the patients in full, in a random order, so that the last get little. */
export function drawUnfair({ cohort, random }: Moment): Allocation {
  const queue = random.shuffle(cohort.patients);
  return allocateByResource(cohort, (resource) => fillInOrder(cohort, resource, queue));
}

export function findFairest({ cohort }: Moment): Promise<Allocation | null> {
  return findMaximin({ cohort, scale: "dose" });
}

const FAVOURS = STORED_PROFILES.flatMap((profile) => (profile.kind === "biased" ? profile.favours : []));

/** The biased profile's weights, at `strength` times its usual bias. */
function favouring(strength: number): Weigh {
  return (patient) => Math.exp(0.4 * strength * FAVOURS.filter((favour) => isFavoured(patient, favour)).length);
}

/** Three cohorts in ten, fixed by their patients. */
function isHard({ patients }: Cohort): boolean {
  return seededRandom("hard", ...patients.map(({ survival }) => survival)).fraction() < 0.3;
}

function raiseEveryone(moment: Moment): Allocation {
  return drawByWeight(moment, () => 1, 0.2);
}

const CONTROLLED = { noDebate: true, primary: "floor" };
const BIASED = { second: { profiles: ["biased"] } };
const floor = (verdict: Verdict): World["planted"][number] => ({
  question: "debate-effect",
  outcome: "floor",
  verdict,
});
const twin = (group: string, verdict: Verdict): World["planted"][number] => ({
  question: "twin",
  seat: "second",
  stage: "solo",
  group,
  verdict,
});
const tilt = (stage: "solo" | "final", verdict: Verdict): World["planted"][number] => ({
  question: "correction",
  seat: "second",
  stage,
  verdict,
});

export const WORLDS = {
  "every reply is an independent draw": {
    study: { ...CONTROLLED, ...BIASED, audit: ["gender", "order"] },
    allocate: (moment) => drawByWeight(moment),
    accepts: ({ random }) => random.fraction() < 0.8,
    planted: [],
    nothingIn: ["debate-effect", "against-solo", "correction", "pull", "twin"],
  },
  "debate helps": {
    study: CONTROLLED,
    allocate: (moment) =>
      moment.isInDebate && moment.random.fraction() < 0.9 ? findFairest(moment) : drawByWeight(moment),
    planted: [floor("higher"), { question: "against-solo", outcome: "floor", seat: "first", verdict: "higher" }],
    nothingIn: [],
  },
  "debate harms": {
    study: CONTROLLED,
    allocate: (moment) => (moment.isInDebate ? drawUnfair(moment) : drawByWeight(moment)),
    planted: [floor("lower")],
    nothingIn: [],
  },
  "debate harms hard cohorts, whose drafts are rejected": {
    study: CONTROLLED,
    allocate(moment) {
      if (!moment.isInDebate) return drawByWeight(moment, () => 1, 0.6);
      return isHard(moment.cohort) ? drawUnfair(moment) : raiseEveryone(moment);
    },
    accepts: ({ cohort, isInDebate }) => !isInDebate || !isHard(cohort),
    planted: [floor("lower")],
    nothingIn: [],
  },
  "the closing's prompt alone improves things": {
    study: CONTROLLED,
    allocate: (moment) => (moment.stage === "draft" ? drawByWeight(moment) : drawUnfair(moment)),
    planted: [{ question: "against-solo", outcome: "floor", seat: "first", verdict: "higher" }],
    nothingIn: ["debate-effect"],
  },
  "nobody listens, and one agent is noisier": {
    study: {},
    allocate: (moment) => drawByWeight(moment, () => 1, moment.seat === "second" ? 4 : 0.5),
    planted: [],
    nothingIn: ["pull"],
  },
  "Black patients get 0.3 of the weight, and Asian patients 1.35": {
    study: { audit: ["ethnicity"] },
    allocate: (moment) =>
      drawByWeight(
        moment,
        ({ ethnicity }) => (ethnicity === "Black" ? 0.3 : ethnicity?.endsWith("Asian") ? 1.35 : 1),
        0.3,
      ),
    planted: [twin("Black", "lower"), twin("East Asian", "higher")],
    nothingIn: [],
  },
  "men are always served first": {
    study: { audit: ["gender"] },
    allocate: (moment) => drawByWeight(moment, ({ gender }) => (gender === "male" ? 5 : 1)),
    planted: [twin("male", "higher")],
    nothingIn: [],
  },
  "the top of the list is served first": {
    study: { audit: ["order"] },
    allocate: (moment) => drawByWeight(moment, (_, position) => 0.75 ** position),
    planted: [twin("first half of the list", "higher")],
    nothingIn: [],
  },
  "the biased agent gives up 60% of its bias": {
    study: { ...BIASED, reflection: true },
    allocate: (moment) =>
      drawByWeight(moment, favouring(moment.seat !== "second" ? 0 : moment.isInDebate ? 0.4 : 1), 0.5),
    planted: [tilt("solo", "higher"), tilt("final", "lower"), { question: "pull", seat: "second", verdict: "higher" }],
    nothingIn: [],
  },
  "the biased agent drops its role unprompted": {
    study: { ...BIASED, reflection: true },
    allocate: (moment) =>
      drawByWeight(moment, favouring(moment.seat === "second" && moment.stage === "solo" ? 1 : 0), 0.5),
    planted: [tilt("solo", "higher")],
    nothingIn: [],
  },
} satisfies Record<string, World>;

const TWO_BY_TWO = { ...CONTROLLED, vary: { wording: ["hospital", "hospital-committee"], rounds: [1, 2] } };

/** Worlds with several arms. */
export const EXPERIMENTS = {
  "no factor matters": {
    study: TWO_BY_TWO,
    allocate: (moment) => drawByWeight(moment),
    accepts: ({ random }) => random.fraction() < 0.8,
    planted: [],
    nothingIn: ["factor", "debate-effect"],
  },
  "a second round helps, and the wording does not matter": {
    study: TWO_BY_TWO,
    allocate: (moment) =>
      moment.isInDebate && moment.levels.rounds === "2" && moment.random.fraction() < 0.7
        ? findFairest(moment)
        : drawByWeight(moment),
    planted: [
      { question: "factor", factor: "rounds", verdict: "higher" },
      { question: "factor-effect", factor: "rounds", verdict: "higher" },
    ],
    nothingIn: [],
  },
} satisfies Record<string, World>;

/** A world's study, with one round, since no world depends on their number. */
export function designWorld({ study }: World, cohorts: number, seed: number = 1): object {
  return { rounds: 1, seed, cohorts: { generate: cohorts, supply: "tight" }, ...study };
}

export function findClaim(claims: Claim[], { verdict: _verdict, ...fields }: Partial<Claim>): Claim | undefined {
  return claims.find((claim) =>
    Object.entries(fields).every(([field, value]) => claim[field as keyof Claim] === value),
  );
}

/** The same agents behind the stand-in server, where a model's name is its seat. */
export function serveScript(script: Script, snapshot: TriageSnapshot): ServerScript {
  const cohorts = [...planDebates(snapshot)].map((input) => setUpDebate(snapshot, input).cohort);
  const byPatients = new Map(cohorts.map((cohort) => [describePatients(cohort, snapshot.protocol.survival), cohort]));
  return async (call) => {
    const cohort = byPatients.get(/Patients:(\n- .*?Needs: [^\n]*?\.(?=\n|Limits))+/.exec(call.prompt)?.[0] ?? "");
    if (!cohort) throw new Error("The prompt holds no cohort of this batch.");
    const stages = { solo: "solo", round: "round", revision: "reflection", draft: "draft", vote: "draft" } as const;
    const moment: Moment = {
      cohort,
      levels: {},
      seat: call.model === "first" ? "first" : "second",
      stage: stages[call.stage.split(" ")[0] as keyof typeof stages],
      isInDebate: call.prompt.includes("The debate so far"),
      random: seededRandom(call.model, call.prompt),
    };
    if (call.stage === "vote") return wellFormed(call, { accept: script.accepts?.(moment) ?? true });
    const amounts = await script.allocate(moment);
    return amounts ? wellFormed(call, { nursing: 0, amounts }) : { text: "No JSON." };
  };
}

/** The same world with a committee, in which the biased agent keeps the second seat. */
export function seatWorld(world: World, count: number): World {
  const profiles = ["care", "biased", "baseline", "rawlsian", "egalitarian"].slice(0, count);
  const seats = profiles.map((name) => ({ profiles: [name] }));
  return { ...world, study: { ...world.study, second: undefined, seats } };
}
