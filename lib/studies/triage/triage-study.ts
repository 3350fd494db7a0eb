import { seededRandom } from "@/lib/stats/random";
import type { Study } from "@/lib/study-kit/study";
import { listScores } from "./analysis/list-scores";
import { TRIAGE_NAMES } from "./links";
import { triagePresentation } from "./presentation";
import type { Debate } from "./protocol/debate";
import { setUpDebate, type DebateInput, type TriageSnapshot } from "./protocol/snapshot";
import type { TriageSpec } from "./protocol/spec";
import { triageProtocol } from "./protocol/triage-protocol";
import { digestDebate, solveAhead, type Digest } from "./scoring/digest";
import { packDigest } from "./scoring/pack-digest";

export const triageStudy: Study<TriageSpec, TriageSnapshot, DebateInput, Debate, Digest> = {
  names: TRIAGE_NAMES,
  protocol: triageProtocol,
  scorer: {
    version: 2,
    prepare: (snapshot, input) => solveAhead(setUpDebate(snapshot, input)),
    score: (snapshot, input, debate) =>
      digestDebate(setUpDebate(snapshot, input), debate, seededRandom(input.seed, "averaging")),
    pack: packDigest,
    listScores,
  },
  presentation: triagePresentation,
};
