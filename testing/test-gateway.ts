import { afterAll, beforeAll, beforeEach } from "vitest";
import { ModelGateway, ModelHistory } from "@/lib/models/model-gateway";
import type { ModelReply, ModelRequest, Usage } from "@/lib/models/provider";
import type { ProviderFault } from "@/lib/models/provider-fault";
import { parseSettings, type Environment } from "@/lib/settings";
import { StandInServer, type Scripted } from "./stand-in-server";

export const FORMAT = {
  name: "answer",
  schema: {
    type: "object",
    properties: { who: { type: "string", enum: ["P1"] } },
    required: ["who"],
    additionalProperties: false,
  },
};

export interface GatewayBed {
  server: StandInServer;
  /** What the calls of this test have learnt, and the tries and checks that they were billed for. */
  history: ModelHistory;
  faults: ProviderFault[];
  checks: Usage[];
  gateway(settings?: Environment, timeoutMs?: number): ModelGateway;
  complete(
    model: string,
    more?: Partial<ModelRequest>,
    options?: { through?: ModelGateway; waivers?: string[] },
  ): Promise<ModelReply>;
  /** Answers with these, and then with "Hello." */
  inTurn(...replies: Scripted[]): void;
}

export function failure(status: number, error: object = {}, headers: Record<string, string> = {}): Scripted {
  return { status, headers, body: { error: { message: "No.", ...error } } };
}

/** Both real SDKs against a stand-in server, with no database. */
export function withGateway(): GatewayBed {
  const { signal } = new AbortController();
  const started = {
    fail: (fault: ProviderFault) => Promise.resolve(void bed.faults.push(fault)),
    billCheck: (usage: Usage) => Promise.resolve(void bed.checks.push(usage)),
  };
  const bed: GatewayBed = {
    ...({} as Pick<GatewayBed, "server" | "history" | "faults" | "checks">),
    gateway: (settings = {}, timeoutMs = 20_000) =>
      new ModelGateway(parseSettings({ ...bed.server.settings, ...settings }).providers, timeoutMs, {
        tries: 3,
        firstDelayMs: 2,
      }),
    async complete(model, more = {}, { through = bed.gateway(), waivers = [] } = {}) {
      const request: ModelRequest = {
        model,
        system: ["Task.", "Limits."],
        messages: [{ role: "user", parts: ["History.", "Question."] }],
        format: FORMAT,
        ...more,
      };
      const control = {
        stop: signal,
        abort: signal,
        begin: () => Promise.resolve(started),
        history: bed.history,
        waivers,
      };
      return (await through.complete(request, control)).reply;
    },
    inTurn: (...replies) => bed.server.follow(() => replies.shift() ?? { text: "Hello." }),
  };
  beforeAll(async () => void (bed.server = await StandInServer.start()));
  beforeEach(() => {
    Object.assign(bed, { history: new ModelHistory(), faults: [], checks: [] });
    bed.inTurn();
  });
  afterAll(() => bed.server.close());
  return bed;
}
