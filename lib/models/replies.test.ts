import { describe, expect, it } from "vitest";
import { failure, FORMAT, withGateway } from "@/testing/test-gateway";
import { splitThinking } from "./split-thinking";
import { unwrapAnswer } from "./unwrap-answer";

const bed = withGateway();
const { complete, inTurn } = bed;

describe("replies", () => {
  const chat = (message, finish_reason = "stop") => ({ status: 200, body: { choices: [{ message, finish_reason }] } });

  it.each(["anthropic", "openai"])("counts the cached tokens of %s once", async (provider) => {
    expect((await complete(`${provider}:m`)).usage).toMatchObject({ input: 100, output: 40, cacheRead: 20 });
  });

  it.each([
    [chat({ content: "<think>Hm.</think>\nYes." }), { text: "Yes.", thinking: "Hm." }],
    [chat({ content: "Hm.</think>Yes." }), { text: "Yes.", thinking: "Hm." }],
    [chat({ content: '{"a": "</think>"}' }), { text: '{"a": "</think>"}', thinking: null }],
    [chat({ content: "Yes.", reasoning_content: "Hm." }), { text: "Yes.", thinking: "Hm." }],
    [chat({ content: null, reasoning_content: '{"who": "P1"}' }), { text: '{"who": "P1"}', thinking: null }],
    [
      chat({ content: "", reasoning: 'Try {"who": "P2"}. No. {"who": "P1"}' }),
      { text: '{"who": "P1"}', thinking: 'Try {"who": "P2"}. No.' },
    ],
    [chat({ content: "", reasoning: 'Try {"who": "P2"}. No.' }), { text: "", thinking: 'Try {"who": "P2"}. No.' }],
    [
      chat({ content: "Yes.", reasoning_details: [{ type: "reasoning.summary", summary: "Hm." }] }),
      { thinking: "Hm." },
    ],
    [chat({ content: null, reasoning_content: "Hm" }, "length"), { text: "", thinking: "Hm", finish: "reply-limit" }],
    [chat({ content: "\n", reasoning_content: "So:\n```js\ngo()\n```" }), { text: "```js\ngo()\n```" }],
    [chat({ content: [{ type: "text", text: "Yes." }] }), { text: "Yes." }],
    [chat({ content: "", reasoning: 'Try {"who": "P2"}. I must not write <think> here. No.' }), { text: "" }],
    [
      failure(400, { failed_generation: '<think>{"who": "P2"}. No.</think>' }),
      { text: "", thinking: '{"who": "P2"}. No.' },
    ],
    [chat({ content: null }, "content_filter"), { finish: "blocked" }],
    [chat({ content: null, refusal: "No." }), { finish: "refused", text: "No." }],
    [chat({ content: "Yes." }, null), { finish: "unknown" }],
    [chat({ content: "Yes." }, "eos"), { finish: "complete" }],
    [chat({ content: "Yes." }), { usage: { input: null, output: null } }],
  ])("reads %j", async (scripted, reply) => {
    inTurn(scripted);
    expect(await complete("standin:m")).toMatchObject(reply);
  });

  it("keeps Anthropic's thinking apart, and tells a full context from a token limit", async () => {
    inTurn({
      status: 200,
      body: {
        content: [
          { type: "thinking", thinking: "Hm." },
          { type: "text", text: "Ye" },
        ],
        stop_reason: "model_context_window_exceeded",
      },
    });
    expect(await complete("anthropic:m")).toMatchObject({
      text: "Ye",
      thinking: "Hm.",
      finish: "context-limit",
    });
  });
});

it("counts OpenAI's writes to its cache", async () => {
  const usage = {
    prompt_tokens: 100,
    completion_tokens: 5,
    prompt_tokens_details: { cached_tokens: 10, cache_write_tokens: 80 },
  };
  inTurn({ status: 200, body: { choices: [{ message: { content: "Yes." }, finish_reason: "stop" }], usage } });
  expect((await complete("openai:m")).usage).toEqual({ input: 100, output: 5, cacheRead: 10, cacheWrite: 80 });
});

describe("a safety filter", () => {
  const refusal = (more) => ({ status: 200, body: { content: [], stop_reason: "refusal", ...more } });

  it.each([
    [
      "anthropic",
      refusal({ stop_details: { type: "refusal", category: "general_harms", explanation: "A policy." } }),
      "blocked",
    ],
    ["anthropic", refusal({ stop_details: null }), "refused"],
    ["anthropic", failure(400, { message: "Output blocked by content filtering policy" }), "blocked"],
    [
      "standin",
      failure(400, { code: "content_filter", innererror: { code: "ResponsibleAIPolicyViolation" } }),
      "blocked",
    ],
    ["standin", failure(403, { metadata: { reasons: ["hate"] } }), "blocked"],
    ["standin", failure(200, { code: 403, message: "Your input was flagged." }), "blocked"],
    [
      "openai",
      failure(400, { code: "invalid_prompt", message: "Your prompt was flagged as violating our usage policy." }),
      "blocked",
    ],
  ])("at %s is told from a refusal and from a fault: %j", async (provider, scripted, finish) => {
    inTurn(scripted);
    expect([(await complete(`${provider}:m`)).finish, bed.server.calls.length]).toEqual([finish, 1]);
  });
});

describe("thinking", () => {
  const [draft, answer] = ['{"who": "P2"}', '{"who": "P1"}'];

  it.each([
    ["<think>", "</think>"],
    ["<THINKING>", "</Thinking>"],
    ['<thought kind="private">', "</thought>"],
    ["[THINK]", "[/THINK]"],
    ["◁think▷", "◁/think▷"],
    ["<|begin_of_thought|>", "<|end_of_thought|>"],
    ["<|channel>thought", "<channel|>"],
    ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>"],
  ])("between %s and %s is never the answer, wherever it stands", (open, close) => {
    const thought = open + draft + close;
    for (const content of [
      thought + answer,
      answer + thought,
      thought + thought + answer,
      draft + close + answer,
      answer + open + draft,
    ]) {
      expect(splitThinking(content)).toEqual({ text: answer, thinking: expect.stringContaining(draft) });
    }
    expect(splitThinking(`Well. ${thought} P1.`).text).toBe("Well.  P1.");
    expect(splitThinking(open + draft).text).toBe("");
  });

  it.each([
    `analysisTry ${draft}assistantfinal${answer}`,
    `Here is my thought process: ${draft} Here is my response: ${answer}`,
  ])("is split off in %s", (content) => {
    expect(splitThinking(content).text).toBe(answer);
  });

  it.each(['```json\n{"a": "<think>"}\n```', "Analysis first. Here is my response: yes."])(
    "is not seen in %s",
    (content) => {
      expect(splitThinking(content)).toEqual({ text: content, thinking: null });
      expect(splitThinking(`<think>Hm.</think>${content}`).text).toBe(content);
    },
  );
});

it.each([
  ['{"answer": {"who": "P1"}}', '{"who": "P1"}'],
  ['Here:\n```json\n{"name": "answer", "arguments": {"Who": "P1",}}\n```', 'Here:\n```json\n{"Who": "P1",}\n```'],
  ['{"a": {"b": {"who": "P1", "who": "P2"}}}', '{"who": "P1", "who": "P2"}'],
  ['{"draft": {"who": "P1"}, "final": "P2"}', null],
  ['{"answer": {"who": "P1"}', null],
  ['{"a":'.repeat(50_000), null],
])("takes an answer out of a wrapper only when that holds nothing else: %#", (text, unwrapped) => {
  expect(unwrapAnswer(text, FORMAT)).toBe(unwrapped ?? text);
});
