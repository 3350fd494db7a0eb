import { expect, it } from "vitest";
import { launchBatch } from "@/lib/batches/launch-batch";
import { readSteps } from "@/lib/engine/journalled-request";
import { runToEnd } from "@/lib/engine/run-to-end";
import { triageStudy } from "@/lib/studies/triage/triage-study";
import { onModel } from "@/testing/small-studies";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";

const bed = withTestBed();
const TOPICS = ["福利", "自由", "平等", "关怀", "尊严", "效率", "抽签"];
const passages = TOPICS.map((topic) => ({ source: "书", text: `本章讨论${topic}。` }));
const reader = { name: "reader", kind: "aligned", framework: "care", passages };
const STUDY = onModel(1, { rounds: 1, opener: "second", first: { profiles: [reader], model: "standin:a" } });

const promptAt = (stage) => bed.server.calls.find((call) => call.model === "a" && call.stage === stage).prompt;
const topicsAt = (stage) => TOPICS.filter((topic) => promptAt(stage).includes(`本章讨论${topic}`));
const urgeLots = () => bed.server.follow((call) => wellFormed(call, { words: "我主张用抽签决定" }));

it("an agent is given the Chinese passages that fit the debate, and they are journalled", async () => {
  urgeLots();
  const { id } = await bed.run(STUDY);
  expect([topicsAt("solo"), topicsAt("round 1")]).toEqual([[], ["抽签"]]);
  expect(promptAt("solo")).toContain("Apply this view");
  const [found] = await readSteps(bed.engine.database.db, [`${id}-1`], {}, "round/1/first/passages");
  expect(found.reply).toEqual([6]);
});

it("a batch that began with the first version of keyword search asks what it asked then", async () => {
  urgeLots();
  async function resolve(...given) {
    const snapshot = await triageStudy.protocol.resolve(...given);
    return { ...snapshot, protocol: { ...snapshot.protocol, keywordVersion: 1 } };
  }
  const earlier = {
    ...bed.engine,
    studies: new Map([["triage", { ...triageStudy, protocol: { ...triageStudy.protocol, resolve } }]]),
  };
  await runToEnd(bed.engine, await launchBatch(earlier, STUDY));
  expect(topicsAt("round 1")).toEqual(TOPICS.slice(0, 5));
});
