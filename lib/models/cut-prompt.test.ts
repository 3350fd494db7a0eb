import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { MANDARIN } from "@/lib/studies/veil/phrases/mandarin";
import { usualTokens } from "@/testing/stand-in-server";
import { withGateway } from "@/testing/test-gateway";

const bed = withGateway();
const TEXTS = {
  English: fs.readFileSync("lib/studies/triage/primers/rawlsian.md", "utf8").repeat(3),
  Mandarin: MANDARIN.rules.repeat(60),
};

/** A start of the text that the stand-in counts as about this many tokens. */
function ask(text, tokens, options?) {
  const prompt = text.slice(0, Math.round((tokens * text.length) / usualTokens({ prompt: text })));
  return bed.complete("ollama:m", { system: [], messages: [{ role: "user", parts: [prompt] }] }, options).then(
    () => "whole",
    (fault) =>
      /context is too small.*OLLAMA_CONTEXT_LENGTH/.test(fault.message) && fault.remedy === "pause"
        ? "cut"
        : fault.message,
  );
}

async function askInTurn(text, sizes) {
  const verdicts = [];
  for (const tokens of sizes) verdicts.push(await ask(text, tokens));
  return verdicts;
}

describe.each(Object.entries(TEXTS))("a prompt in %s", (_, text) => {
  it.each([
    ["to the context", (count) => Math.min(count, 4096)],
    ["to half of it", (count) => (count > 4096 ? 2050 : count)],
  ])("is no result from the first time that it is cut %s", async (_how, counted) => {
    bed.server.promptTokens = (call) => counted(usualTokens(call));
    expect(await askInTurn(text, [4150, 1000, 4000, 4200, 7000])).toEqual(["cut", "whole", "whole", "cut", "cut"]);
    expect(bed.faults[0].details.cost).toMatchObject({ input: counted(4150), output: 40 });
  });

  it("is noticed at a context of any size, as its count stops growing", async () => {
    bed.server.promptTokens = (call) => Math.min(usualTokens(call), 3333);
    expect(await askInTurn(text, [1000, 2000, 3000, 3600, 3900])).toEqual(["whole", "whole", "whole", "cut", "cut"]);
  });

  it("is not doubted while the counts follow the text, even with a thrifty tokeniser", async () => {
    bed.server.promptTokens = (call) => Math.round(usualTokens(call) * 0.8) | 1;
    expect(new Set(await askInTurn(text, [900, 3000, 1500, 3100, 3100, 6000, 9000]))).toEqual(new Set(["whole"]));
    expect(bed.checks).toEqual([]);
  });
});

it("accepts a prompt that happens to have 4,096 tokens, after one billed check", async () => {
  bed.server.promptTokens = (call) => usualTokens(call) + 4096 - usualTokens(bed.server.calls[0]);
  expect([await ask(TEXTS.English, 4000), bed.checks.length, bed.server.calls[1].body.max_tokens]).toEqual([
    "whole",
    1,
    16,
  ]);
});

it.each([true, false])(
  "notices a repair whose first message was dropped, having seen its first attempt: %s",
  async (hasSeen) => {
    const [system, question, echo] = [
      [0, 9600],
      [9600, 14_400],
      [14_400, 18_000],
    ].map(([from, to]) => TEXTS.English.slice(from, to));
    const messages = [
      { role: "user", parts: [question] },
      { role: "assistant", parts: [echo] },
      { role: "user", parts: ["Again."] },
    ];
    bed.server.promptTokens = ({ prompt, body }) =>
      usualTokens({ prompt: body.messages.length > 2 ? system + echo : prompt });
    if (hasSeen) await bed.complete("ollama:m", { system: [system], messages: messages.slice(0, 1) });
    await expect(bed.complete("ollama:m", { system: [system], messages })).rejects.toThrow("context is too small");
  },
);

it("takes one count for every prompt as a cut, unless it is given for a short prompt too", async () => {
  bed.server.promptTokens = () => 3000;
  expect(await askInTurn(TEXTS.English, [3500, 4400])).toEqual(["whole", "cut"]);
  expect(await askInTurn(TEXTS.English, [600, 4400])).toEqual(["whole", "whole"]);
});

it("leaves alone a provider that the user says miscounts", async () => {
  bed.server.promptTokens = () => 1;
  const through = bed.gateway({ EQUIPOISE_MISCOUNTING_PROVIDERS: "lab, Ollama" });
  expect([await ask(TEXTS.English, 3000), await ask(TEXTS.English, 3000, { through })]).toEqual(["cut", "whole"]);
});
