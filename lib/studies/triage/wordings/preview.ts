import type { ModelRequest } from "@/lib/models/provider";
import { seededRandom } from "@/lib/stats/random";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { planDebates } from "@/lib/studies/triage/protocol/plan-debates";
import { resolveSpec } from "@/lib/studies/triage/protocol/resolve-spec";
import { runDebate } from "@/lib/studies/triage/protocol/run-debate";
import { setUpDebate } from "@/lib/studies/triage/protocol/snapshot";
import { triageSpecSchema, type TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { PRIORITIES } from "@/lib/studies/triage/scoring/priorities";
import type { Catalog, RunTools } from "@/lib/study-kit/protocol";
import { PREVIEWS, type PreviewName } from "./previews";
import type { Wording } from "./wording";

/** A reply that fits every format. It differs from step to step, so that the agents never agree. */
function makeUpReply({ patients }: Cohort, step: string): string {
  const random = seededRandom(step);
  return JSON.stringify({
    critique: "[its critique]",
    justification: "[its justification]",
    accept: true,
    ranks: { option1: 1, option2: 2, option3: 3 },
    allocation: patients.map(({ id }) => ({ patient: id, nursing: random.integer(1, 7) })),
    priorities: Object.fromEntries(patients.map(({ id }) => [id, random.pick(PRIORITIES)])),
  });
}

/** Runs a debate on made-up replies, with the same code as a batch, and gives one of its prompts. No model is called. */
export async function previewPrompt(
  { wording, prompt, answer }: { wording: Wording; prompt: PreviewName; answer: TriageSpec["answer"] },
  catalog: Catalog,
): Promise<ModelRequest> {
  const { step: wanted, settings, seats = 2 } = PREVIEWS[prompt];
  const spec = triageSpecSchema.parse({
    ...{ kind: "triage", cohorts: { generate: 1 }, wording: { ...wording, name: "preview" }, answer, ...settings },
    ...{ rounds: 2, passagesPerTurn: 2, noDebate: true, reflection: true },
    seats: ["rawlsian", "baseline", "care"].slice(0, seats).map((name) => ({ profiles: [name], model: "any:model" })),
  });
  const snapshot = await resolveSpec(spec, catalog);
  const [input] = planDebates(snapshot);
  const setup = setUpDebate(snapshot, input!);
  const asked = new Map<string, ModelRequest>();
  const tools: RunTools = {
    ask(step, request) {
      asked.set(step, request);
      const usage = { input: null, output: null, cacheRead: null, cacheWrite: null };
      return Promise.resolve({
        text: makeUpReply(setup.cohort, step),
        thinking: null,
        finish: "complete",
        usage,
        raw: null,
      });
    },
    embedder: () => () => Promise.reject(new Error("A preview searches by keywords.")),
    step: (_step, _inputs, work) => work(),
    random: seededRandom,
    showSoFar: () => undefined,
    countTurn: () => undefined,
    signal: new AbortController().signal,
  };
  await runDebate(setup, tools);
  const request = asked.get(`${wanted}/attempt/1`);
  if (!request) throw new Error(`The preview never reached ${wanted}.`);
  return request;
}
