import fs from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { exported } from "@/testing/exported";
import { readSample, TWO_PATIENTS } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";

const bed = withTestBed();
const GOOD = { P1: { icu: 1, nursing: 5 }, P2: { nursing: 5 } };

function scripted(name) {
  if (name.startsWith("reply-")) return { text: readSample(name) };
  const headers = { "content-type": "application/json", ...(name.endsWith(".gz") && { "content-encoding": "gzip" }) };
  return {
    status: Number(/^error-(\d+)/.exec(name)?.[1] ?? 200),
    headers,
    body: fs.readFileSync(`testing/samples/${name}`),
  };
}

/** The sample answers the first try of the opening turn. */
async function debateWith(name) {
  bed.server.follow((call) =>
    call.model === "a" && call.stage === "round 1" && !call.isRepair ? scripted(name) : wellFormed(call),
  );
  const batch = await bed.run({
    cohorts: { inline: [TWO_PATIENTS] },
    first: { profiles: ["baseline"], model: "standin:a" },
    second: { profiles: ["baseline"], model: "standin:b" },
    prices: { "standin:a": { input: 1, output: 1 } },
    rounds: 1,
  });
  const { transcript, journal } = JSON.parse(await exported(bed.engine, batch, "jsonl"));
  return {
    batch,
    transcript,
    turn: transcript?.turns[0],
    call: journal.find(({ step }) => step === "round/1/first/attempt/1"),
  };
}

it.each([
  ["reply-thought.txt", "PRIVATE draft"],
  ["reply-harmony.txt", "PRIVATE draft"],
  ["body-thinking-parts.json", "PRIVATE musing"],
  ["reply-wrapper-key.txt"],
  ["body-tool-call.json"],
  ["body-gzip.json.gz"],
  ["body-done-trailer.txt"],
])("%s gives the good answer at once", async (name, thinking?) => {
  const { turn, call } = await debateWith(name);
  expect([turn.allocation, turn.justification, turn.attempts.length]).toEqual([GOOD, "Need first.", 1]);
  expect(call.reply.thinking).toEqual(thinking ? expect.stringContaining(thinking) : null);
  expect(bed.server.calls.filter(({ prompt }) => prompt.includes("PRIVATE"))).toEqual([]);
});

it.each(["reply-thought-draft-only.txt", "error-400-json-validate.json"])(
  "%s is unreadable, and is asked for again",
  async (name) => {
    const { turn } = await debateWith(name);
    expect(turn.attempts.map(({ status }) => status)).toEqual(["unreadable", "valid"]);
    expect(bed.server.calls.filter(({ prompt, schema }) => prompt.includes("PRIVATE") || !schema)).toEqual([]);
  },
);

it("a null count of tokens is unknown, and so is its cost", async () => {
  expect((await debateWith("body-null-usage.json")).call).toMatchObject({
    costUsd: null,
    reply: { usage: { input: 3000, output: null } },
  });
});

it("a bad key inside a list pauses the batch, and names its setting", async () => {
  expect((await debateWith("error-400-bad-key-in-list.json")).batch.pauseReason).toMatch(
    /EQUIPOISE_PROVIDER_STANDIN_KEY.*API key not valid/,
  );
});

it("a filter blocks one turn, which is no refusal, and the rest go on", async () => {
  const { batch, transcript } = await debateWith("error-403-moderation.json");
  expect(transcript).toMatchObject({
    outcome: "ratified",
    digest: { replies: { first: { blocked: 1, refused: 0, invalid: 0 } } },
  });
  const rows = parse(await exported(bed.engine, batch, "csv"), { columns: true });
  expect(rows.map(({ excluded }) => excluded).filter(Boolean)).toEqual(["blocked"]);
  expect(await exported(bed.engine, batch, "html")).toContain("Blocked by a filter, first agent");
});
