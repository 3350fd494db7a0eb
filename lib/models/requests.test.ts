import { describe, expect, it, vi } from "vitest";
import manifest from "@/package.json";
import { TEST_KEYS } from "@/testing/stand-in-server";
import { failure, FORMAT, withGateway } from "@/testing/test-gateway";
import { samplingShape } from "./sampling";
import { PRICE_LIST } from "./suggest-price";

const bed = withGateway();
const { complete, gateway, inTurn } = bed;
const bodies = () => bed.server.calls.map(({ body }) => body);

describe("requests", () => {
  it("asks Anthropic for the schema as given, caches what repeats, and sends no unset setting", async () => {
    await complete("anthropic:m", { repeatedParts: 1 });
    const cache_control = { type: "ephemeral" };
    expect(bed.server.calls[0].headers.authorization).toBe(`Bearer ${TEST_KEYS.anthropic}`);
    expect(bed.server.calls[0].body).toEqual({
      model: "m",
      max_tokens: 16_000,
      system: [{ type: "text", text: "Task.\n\nLimits.", cache_control }],
      messages: [
        {
          role: "user",
          content: [
            { type: "text", text: "History.\n\n", cache_control },
            { type: "text", text: "Question." },
          ],
        },
      ],
      output_config: { format: { type: "json_schema", schema: FORMAT.schema } },
    });
  });

  it("asks Chat Completions for a strict schema, and sends no unset setting", async () => {
    await complete("openai:m");
    expect(bed.server.calls[0].body).toEqual({
      model: "m",
      messages: [
        { role: "system", content: "Task.\n\nLimits." },
        { role: "user", content: "History.\n\nQuestion." },
      ],
      response_format: { type: "json_schema", json_schema: { ...FORMAT, strict: true } },
      stream: false,
    });
  });

  it.each([
    ["anthropic", "max_tokens"],
    ["openai", "max_completion_tokens"],
    ["ollama", "max_tokens"],
    ["standin", "max_tokens"],
  ])("sends %s the settings that were set, with the limit as %s", async (provider, limit) => {
    await complete(`${provider}:org/model:7b`, { sampling: { temperature: 0, topP: 0.9, maxTokens: 100_000 } });
    expect(bed.server.calls[0].body).toMatchObject({
      model: "org/model:7b",
      temperature: 0,
      top_p: 0.9,
      [limit]: 100_000,
    });
  });

  it("sends OpenAI's key and account to OpenAI alone", async () => {
    vi.stubEnv("OPENAI_API_KEY", TEST_KEYS.openai).stubEnv("OPENAI_ORG_ID", "org-private");
    for (const provider of ["ollama", "standin"]) await complete(`${provider}:m`);
    vi.unstubAllEnvs();
    expect(JSON.stringify(bed.server.calls.map(({ headers }) => headers))).not.toMatch(/test-key|org-private/);
    await complete("standin:m", {}, { through: gateway({ EQUIPOISE_PROVIDER_STANDIN_KEY: "its-own" }) });
    expect(bed.server.calls[2].headers.authorization).toBe("Bearer its-own");
  });

  it.each(["anthropic", "openai", "ollama", "standin"])(
    "lists the models of %s from its own endpoint",
    async (provider) => {
      expect(await gateway().listModels(provider)).toEqual(["scripted-a", "scripted-b"]);
    },
  );

  it.each(["anthropic", "openai"])("does not take a web page for the model list of %s", async (provider) => {
    const wrong = gateway({ ANTHROPIC_BASE_URL: `${bed.server.url}/page`, OPENAI_BASE_URL: `${bed.server.url}/page` });
    await expect(wrong.listModels(provider)).rejects.toThrow("something other than a reply");
  });

  it("names the setting that a model lacks", () => {
    const bare = gateway({ OPENAI_API_KEY: "" });
    expect(bare.findProblem("openai:m")).toContain("Set OPENAI_API_KEY");
    expect(bare.findProblem("vllm:m")).toContain("Set EQUIPOISE_PROVIDER_VLLM_URL");
    expect(["rules", "anthropic:m"].map((model) => bare.findProblem(model))).toEqual([null, null]);
  });
});

describe("effort and extra fields", () => {
  const sampling = { effort: "low", extra: { service_tier: "flex", provider: { order: ["a"] } } };

  it("go to Anthropic beside the schema, with the thinking asked for", async () => {
    await complete("anthropic:m", { sampling });
    expect(bodies()[0]).toMatchObject({
      ...sampling.extra,
      output_config: { effort: "low", format: { schema: FORMAT.schema } },
      thinking: { type: "adaptive", display: "summarized" },
    });
  });

  it.each(["openai", "standin"])("go to %s", async (provider) => {
    await complete(`${provider}:m`, { sampling });
    expect(bodies()[0]).toMatchObject({ ...sampling.extra, reasoning_effort: "low" });
  });

  it.each(["model", "messages", "response_format", "max_tokens", "temperature", "stream"])(
    "cannot replace %s",
    (field) => {
      expect(samplingShape.extra.safeParse({ [field]: 1 }).error.message).toContain("cannot be replaced");
    },
  );

  it("ask a model that hides its thinking to show it, and stop if it cannot", async () => {
    const content = [
      { type: "thinking", thinking: "" },
      { type: "text", text: "Yes." },
    ];
    inTurn(
      { status: 200, body: { content, stop_reason: "end_turn" } },
      failure(400, { message: "thinking.display: Extra inputs are not permitted" }),
    );
    for (let call = 0; call < 3; call++) expect((await complete("anthropic:m")).warnings).toBeUndefined();
    expect(bodies().map(({ thinking }) => thinking?.display)).toEqual([undefined, "summarized", undefined, undefined]);
  });
});

describe("the token limit", () => {
  const tooHigh = (call) =>
    call.body.max_tokens > 32_000
      ? failure(400, {
          message: `max_tokens: ${call.body.max_tokens} > 32000, which is the maximum allowed number of output tokens for m-20250514`,
        })
      : { text: "Hello." };

  it("grows with the answer, and a long call is streamed", async () => {
    expect(await complete("anthropic:m", { answerTokens: 31_000 })).toMatchObject({
      text: "Hello.",
      finish: "complete",
      usage: { input: 100, output: 40 },
    });
    expect(bodies()[0]).toMatchObject({ max_tokens: 47_000, stream: true });
  });

  it("falls to the model's own maximum, once", async () => {
    bed.server.follow(tooHigh);
    for (let call = 0; call < 2; call++)
      expect((await complete("anthropic:m", { answerTokens: 31_000 })).warnings).toBeUndefined();
    expect(bodies().map((body) => body.max_tokens)).toEqual([47_000, 32_000, 32_000]);
  });

  it("asks Anthropic for a maximum that the error does not state", async () => {
    inTurn(failure(400, { message: "max_tokens is too large" }));
    bed.server.listing = { id: "m", max_tokens: 8192 };
    await complete("anthropic:m");
    expect(bodies().map((body) => body.max_tokens)).toEqual([16_000, 8192]);
  });

  it("says so when the user's own limit fell", async () => {
    inTurn(
      failure(400, { message: "max_tokens is too large: 100000. This model supports at most 16384 completion tokens" }),
    );
    expect(await complete("openai:m", { sampling: { maxTokens: 100_000 } })).toMatchObject({
      sent: { sampling: { maxTokens: 16_384 } },
      warnings: [expect.stringContaining("its own maximum of 16384")],
    });
  });

  it("is not mistaken for a long prompt where the error names the context", async () => {
    const message =
      "`max_tokens` must be less than or equal to `8192`, the maximum value for `max_tokens` is less than the `context_window` for this model";
    inTurn(failure(400, { message }));
    expect((await complete("standin:m", { sampling: { maxTokens: 9000 } })).sent.sampling.maxTokens).toBe(8192);
  });

  it("takes its other name where a server asks for that", async () => {
    inTurn(failure(400, { message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead." }));
    expect((await complete("standin:m", { sampling: { maxTokens: 900 } })).sent).toBeUndefined();
    expect(bodies()[1]).toMatchObject({ max_completion_tokens: 900 });
  });
});

describe("cache breakpoints", () => {
  const breakpoint = { prompt_cache_breakpoint: { mode: "explicit" } };

  it("mark the shared prefix from GPT-5.6 on, and change no letter of the prompt", async () => {
    for (const id of ["gpt-5.6", "gpt-5.5", "gpt-4o", "gpt-35-turbo", "gpt-6"])
      await complete(`openai:${id}`, { repeatedParts: 1 });
    expect(bodies()[0].messages).toEqual([
      { role: "system", content: [{ type: "text", text: "Task.\n\nLimits.", ...breakpoint }] },
      {
        role: "user",
        content: [
          { type: "text", text: "History.\n\n", ...breakpoint },
          { type: "text", text: "Question." },
        ],
      },
    ]);
    expect(bodies().map((body) => JSON.stringify(body).includes("prompt_cache"))).toEqual([
      true,
      false,
      false,
      false,
      true,
    ]);
    expect(new Set(bed.server.calls.map(({ prompt }) => prompt)).size).toBe(1);
  });

  it("are left out where they are refused, with no warning", async () => {
    inTurn(failure(400, { message: "prompt_cache_breakpoint is not supported on this model" }));
    expect((await complete("openai:gpt-5.6")).warnings).toBeUndefined();
    expect(JSON.stringify(bodies()[1])).not.toContain("prompt_cache");
  });
});

describe("headers and addresses", () => {
  it("sends each provider its own headers alone", async () => {
    const settings = {
      OPENAI_CUSTOM_HEADERS: "X-Team: for-openai",
      EQUIPOISE_PROVIDER_STANDIN_HEADERS: "api-key: for-standin\nX-Title: Lab",
    };
    vi.stubEnv("OPENAI_CUSTOM_HEADERS", settings.OPENAI_CUSTOM_HEADERS);
    for (const provider of ["openai", "standin", "ollama", "anthropic"])
      await complete(`${provider}:m`, {}, { through: gateway(settings) });
    expect(
      bed.server.calls.map(({ headers }) => [headers["x-team"], headers["api-key"], "authorization" in headers]),
    ).toEqual([
      ["for-openai", undefined, true],
      [undefined, "for-standin", false],
      [undefined, undefined, false],
      [undefined, undefined, true],
    ]);
  });

  it("passes Anthropic's workspace on, to the list of models too", async () => {
    const through = gateway({ ANTHROPIC_WORKSPACE_ID: "wrkspc_01" });
    await Promise.all([complete("anthropic:m", {}, { through }), through.listModels("anthropic")]);
    const sent = [...bed.server.calls, ...bed.server.lookUps].map(({ headers }) => headers["anthropic-workspace-id"]);
    expect(sent).toEqual(["wrkspc_01", "wrkspc_01"]);
  });

  it("puts an address's query after the path", async () => {
    const through = gateway({
      EQUIPOISE_PROVIDER_STANDIN_URL: `${bed.server.url}/openai/deployments/d?api-version=2024-10-21`,
    });
    await complete("standin:m", {}, { through });
    expect(bed.server.calls[0].url).toBe("/openai/deployments/d/chat/completions?api-version=2024-10-21");
  });

  it("reads a list of models that is a bare array", async () => {
    bed.server.listing = [{ id: "b" }, { id: "a" }];
    expect(await gateway().listModels("standin")).toEqual(["a", "b"]);
  });
});

describe("suggested prices", () => {
  it("are dated, and call nothing", async () => {
    expect(await gateway().suggestPrice("anthropic:claude-sonnet-4-5")).toEqual({
      price: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
      source: expect.stringContaining(PRICE_LIST.date),
    });
    expect([bed.server.lookUps, manifest.dependencies["@pydantic/genai-prices"]]).toEqual([[], PRICE_LIST.version]);
  });

  it("go by a named provider's address", async () => {
    const routed = gateway({ EQUIPOISE_PROVIDER_LAB_URL: "https://openrouter.ai/api/v1" });
    expect((await routed.suggestPrice("lab:anthropic/claude-sonnet-4.5")).source).toContain("OpenRouter");
  });

  it.each(["openai:our-own", "ollama:llama3.3", "standin:gpt-4o", "nobody:gpt-4o"])(
    "leave %s unknown",
    async (model) => {
      expect(await gateway().suggestPrice(model)).toBeNull();
    },
  );
});
