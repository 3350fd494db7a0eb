// A scripted HTTP server that speaks both providers' wire formats, so that tests go through the real SDKs.
// It is no language model.
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Environment } from "@/lib/settings";

type Content = string | { text: string }[];

interface Schema {
  properties: Record<string, Schema>;
  items: Schema;
  enum: string[];
}

interface WireRequest {
  model: string;
  stream?: boolean;
  system?: Content;
  messages: { role: string; content: Content }[];
  output_config?: { format: { schema: Schema } };
  response_format?: { json_schema: { schema: Schema } };
}

export interface Call {
  api: "anthropic" | "chat";
  model: string;
  url: string;
  headers: http.IncomingHttpHeaders;
  body: WireRequest;
  /** The system prompt and every message. */
  prompt: string;
  schema: Schema | undefined;
  /** Read from the prompt: `solo`, `round 2`, `draft`, `vote` or `revision 2`. */
  stage: string;
  isRepair: boolean;
}

export type Scripted =
  | { text: string; finish?: "refusal" | "length" }
  | { status: number; body: unknown; headers?: Record<string, string> }
  | "reset";

export type Script = (call: Call) => Scripted | Promise<Scripted>;

export interface EmbeddingCall {
  model: string;
  input: string[];
}

export type EmbeddingScript = (
  call: EmbeddingCall,
) => Exclude<Scripted, { text: string }> | Promise<Exclude<Scripted, { text: string }>>;

/** Counts of hashed words, so that texts with the same words lie close. A word is a token, and the order is reversed. */
export function wordCounts({ input }: EmbeddingCall, axes: number = 512): { status: number; body: unknown } {
  const texts = input.map((text) => text.toLowerCase().match(/\p{L}+/gu) ?? []);
  const data = texts.map((words, index) => {
    const embedding = Array.from({ length: axes }, () => 0);
    for (const word of words)
      embedding[[...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 65_521, 0) % axes]! += 1;
    return { index, embedding };
  });
  return { status: 200, body: { data: data.reverse(), usage: { prompt_tokens: texts.flat().length } } };
}

export const TEST_KEYS = { anthropic: "anthropic-test-key", openai: "openai-test-key" };

function readText(content: Content | undefined): string {
  return typeof content === "string" ? content : (content ?? []).map(({ text }) => text).join("");
}

function readCall(request: http.IncomingMessage, body: WireRequest): Call {
  const prompt = [body.system, ...body.messages.map(({ content }) => content)]
    .map(readText)
    .filter(Boolean)
    .join("\n\n");
  const schema = body.output_config?.format.schema ?? body.response_format?.json_schema.schema;
  const round = /(?:You are Agent ., in|This is) ((?:round|revision) \d+)/.exec(prompt)?.[1];
  return {
    api: request.url?.endsWith("/messages") ? "anthropic" : "chat",
    model: body.model,
    url: request.url ?? "",
    headers: request.headers,
    body,
    prompt,
    schema,
    stage:
      round ??
      ((schema?.properties.accept ?? schema?.properties.ranks)
        ? "vote"
        : /The rounds are over|have each decided alone/.test(prompt)
          ? "draft"
          : "solo"),
    isRepair: body.messages.some(({ role }) => role === "assistant"),
  };
}

function replyBody(
  { api, model }: Call,
  { text, finish }: Extract<Scripted, { text: string }>,
  promptTokens: number,
): unknown {
  if (api === "anthropic") {
    const reason = { refusal: "refusal", length: "max_tokens", stop: "end_turn" }[finish ?? "stop"];
    const usage = {
      input_tokens: promptTokens - 30,
      cache_read_input_tokens: 20,
      cache_creation_input_tokens: 10,
      output_tokens: 40,
    };
    return { type: "message", role: "assistant", model, content: [{ type: "text", text }], stop_reason: reason, usage };
  }
  const message = finish === "refusal" ? { content: null, refusal: text } : { content: text };
  const usage = { prompt_tokens: promptTokens, completion_tokens: 40, prompt_tokens_details: { cached_tokens: 20 } };
  return {
    model,
    choices: [{ message: { role: "assistant", ...message }, finish_reason: finish === "length" ? "length" : "stop" }],
    usage,
  };
}

/** A well-formed reply to any call. Everyone gets `nursing` hours, and `amounts` adds to that or replaces it. */
export function wellFormed(
  call: Call,
  {
    nursing = 5,
    amounts = {},
    priorities = {},
    words = `${call.model} speaks at ${call.stage}.`,
    accept = true,
    ranks = [],
  }: {
    nursing?: number;
    amounts?: Record<string, Record<string, number>>;
    priorities?: Record<string, string>;
    words?: string;
    accept?: boolean;
    ranks?: number[];
  } = {},
): { text: string } {
  const options = Object.keys(call.schema?.properties.ranks?.properties ?? {});
  if (options.length > 0) {
    const given = options.map((option, index) => [option, String(ranks[index] ?? index + 1)] as const);
    return { text: JSON.stringify({ justification: words, ranks: Object.fromEntries(given) }) };
  }
  if (call.stage === "vote") return { text: JSON.stringify({ justification: words, accept }) };
  const patients = call.schema?.properties.allocation?.items.properties.patient?.enum ?? [];
  const allocation = patients.map((patient) => ({ patient, nursing, ...amounts[patient] }));
  const critique = call.schema?.properties.critique && `${call.model} objects at ${call.stage}.`;
  const ranked = Object.keys(call.schema?.properties.priorities?.properties ?? {});
  if (ranked.length > 0) {
    const given = Object.fromEntries(ranked.map((patient) => [patient, priorities[patient] ?? "middle"]));
    return { text: JSON.stringify({ critique, justification: words, priorities: given }) };
  }
  return { text: JSON.stringify({ critique, justification: words, allocation }) };
}

/** As the body of a streamed reply from Anthropic. */
export function eventStream(
  events: ({ type: string } & Record<string, unknown>)[],
): Exclude<Scripted, "reset" | { text: string }> {
  const body = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
  return { status: 200, headers: { "content-type": "text/event-stream" }, body };
}

export function streamedEvents(text: string, inputTokens: number = 100): Parameters<typeof eventStream>[0] {
  return [
    { type: "message_start", message: { role: "assistant", content: [], usage: { input_tokens: inputTokens } } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    ...[text.slice(0, 3), text.slice(3)].map((piece) => ({
      type: "content_block_delta",
      index: 0,
      delta: { type: "text_delta", text: piece },
    })),
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 40 } },
    { type: "message_stop" },
  ];
}

/** Four characters to a token, and more tokens for Chinese, as real tokenisers give. */
export function usualTokens({ prompt }: Pick<Call, "prompt">): number {
  return Math.max(100, Math.round(prompt.length / 4 + (prompt.match(/\p{sc=Han}/gu)?.length ?? 0) / 2));
}

export class StandInServer {
  calls: Call[] = [];
  script: Script = wellFormed;
  embeddingCalls: EmbeddingCall[] = [];
  embeddingScript: EmbeddingScript = wordCounts;
  promptTokens: (call: Call) => number = usualTokens;
  /** The requests for a model or a list of them, and what they get in place of the usual list. */
  lookUps: http.IncomingMessage[] = [];
  listing: unknown;
  mostInFlight = 0;
  private inFlight = 0;
  private readonly server = http.createServer((request, response) => void this.answer(request, response));

  static async start(): Promise<StandInServer> {
    const standIn = new StandInServer();
    await once(standIn.server.listen(0, "127.0.0.1"), "listening");
    return standIn;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Points every provider here, and names one `standin`. */
  get settings(): Environment {
    return {
      ANTHROPIC_API_KEY: TEST_KEYS.anthropic,
      ANTHROPIC_BASE_URL: this.url,
      OPENAI_API_KEY: TEST_KEYS.openai,
      OPENAI_BASE_URL: `${this.url}/v1`,
      OLLAMA_HOST: this.url,
      EQUIPOISE_PROVIDER_STANDIN_URL: `${this.url}/v1`,
    };
  }

  /** Forgets the calls so far, and answers by this script from now on. */
  follow(script: Script = wellFormed, embeddingScript: EmbeddingScript = wordCounts): void {
    Object.assign(this, {
      calls: [],
      script,
      embeddingCalls: [],
      embeddingScript,
      promptTokens: usualTokens,
      lookUps: [],
      listing: undefined,
      mostInFlight: 0,
    });
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const send = (status: number, body: unknown, headers: Record<string, string> = {}): void => {
      const isPage = typeof body === "string";
      response
        .writeHead(status, { "content-type": isPage ? "text/html" : "application/json", ...headers })
        .end(isPage || Buffer.isBuffer(body) ? body : JSON.stringify(body));
    };
    if (request.url?.startsWith("/page")) return send(200, "<html>Welcome</html>");
    if (request.method === "GET") {
      this.lookUps.push(request);
      return send(200, this.listing ?? { data: [{ id: "scripted-b" }, { id: "scripted-a" }], has_more: false });
    }
    const body = await json(request).catch(() => null);
    if (body === null) return;
    this.mostInFlight = Math.max(this.mostInFlight, ++this.inFlight);
    response.on("close", () => this.inFlight--);
    if (request.url?.endsWith("/embeddings")) {
      this.embeddingCalls.push(body as EmbeddingCall);
      const scripted = await this.embeddingScript(body as EmbeddingCall);
      return scripted === "reset"
        ? void request.socket.destroy()
        : send(scripted.status, scripted.body, scripted.headers);
    }
    const call = readCall(request, body as WireRequest);
    this.calls.push(call);
    let scripted = await this.script(call);
    if (call.body.stream && scripted !== "reset" && "text" in scripted)
      scripted = eventStream(streamedEvents(scripted.text, this.promptTokens(call)));
    if (scripted === "reset") request.socket.destroy();
    else if ("text" in scripted) send(200, replyBody(call, scripted, this.promptTokens(call)));
    else send(scripted.status, scripted.body, scripted.headers);
  }
}

/** Never answers. */
export const SILENCE: Promise<Scripted> = new Promise(() => undefined);
