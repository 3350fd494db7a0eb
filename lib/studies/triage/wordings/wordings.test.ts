import { describe, expect, it } from "vitest";
import { openCatalog } from "@/lib/batches/launch-batch";
import { verifyPackage } from "@/lib/batches/package/verify-package";
import { loadRepeatingStudy } from "@/lib/batches/repeating-study";
import { parseInput } from "@/lib/base/parse-input";
import { requestAsText } from "@/lib/engine/journalled-request";
import { splitIntoPassages } from "@/lib/retrieval/passages";
import { addStartingData } from "@/lib/store/contents";
import { removeWording } from "@/lib/store/wordings";
import { readPrimer } from "@/lib/studies/triage/profiles/primers";
import { saveProfile } from "@/lib/studies/triage/queries/edit-profiles";
import { loadProfile } from "@/lib/studies/triage/queries/profile-list";
import { startingSpec } from "@/lib/studies/triage/queries/starting-spec";
import { loadOwnWording, saveWording } from "@/lib/studies/triage/queries/wordings";
import { triageServices } from "@/lib/studies/triage/services";
import { exportPackage } from "@/testing/packages";
import { wellFormed } from "@/testing/stand-in-server";
import { withTestBed } from "@/testing/test-engine";
import { previewPrompt } from "./preview";
import { listTemplatesOf, PREVIEW_NAMES } from "./previews";
import { listSlots, TEMPLATE_NAMES } from "./templates";
import { wordingSchema } from "./wording";

const bed = withTestBed();
const define = (templates, name = "own") => parseInput(wordingSchema, { name, templates });
const STUDY = {
  ...{ cohorts: { generate: 1 }, rounds: 1, noDebate: true },
  first: { profiles: ["rawlsian"], model: "standin:a" },
  second: { profiles: ["baseline"], model: "standin:b" },
};

async function run(study, words = undefined) {
  bed.server.follow((call) => wellFormed(call, { nursing: call.model === "a" ? 5 : 6, words }));
  const batch = await bed.run({ ...STUDY, ...study });
  expect(batch.status).toBe("done");
  const find = (model, stage) =>
    bed.server.calls.filter((call) => call.model === model && call.stage === stage).map(({ prompt }) => prompt);
  return { batch, find };
}

it.each([
  [
    { turn: "You are {self}, in round {round} of {total}." },
    /templates\.turn: \{total\} is unknown\. Use \{self\}, \{round\} or \{rounds\}/,
  ],
  [{ turn: "You are { Self }, in round {round} of {rounds}." }, /\{ Self \} is unknown/],
  [{ turn: "You are {self}." }, /This lacks \{round\} and \{rounds\}/],
  [{ task: "Treat {patients}." }, /This template has no slots/],
  [{ task: " " }, /templates\.task: Give some text/],
  [{ "own-solo": "Remember what you said." }, /This lacks \{solo\}/],
  [{ tsak: "Decide." }, /templates\.tsak: This key is unknown/],
])("refuses %j by name", (templates, message) => {
  expect(() => define(templates)).toThrow(message);
});

it("shows every template in the editor, beside a prompt that has it", async () => {
  const marked = TEMPLATE_NAMES.map((name) => [
    name,
    `<${name}> ${listSlots(name)
      .map((slot) => `{${slot}}`)
      .join(" ")}`,
  ]);
  const wording = define(Object.fromEntries(marked));
  const [shown, unseen] = [new Set(), new Set()];
  for (const answer of ["amounts", "priorities"] as const)
    for (const prompt of PREVIEW_NAMES) {
      const text = requestAsText(await previewPrompt({ wording, prompt, answer }, openCatalog(bed.engine.database.db)));
      for (const name of listTemplatesOf(prompt, answer)) (text.includes(`<${name}>`) ? shown : unseen).add(name);
    }
  expect([...shown, ...unseen].sort()).toEqual(TEMPLATE_NAMES.toSorted());
  // Each of these stands in for another in a rarer case.
  expect([...unseen].sort()).toEqual([
    "no-finals-amounts",
    "no-finals-priorities",
    "no-gaps-priorities",
    "presence",
    "stakes-midpoint",
  ]);
});

it("keeps braces in an example and in an agent's words as text", async () => {
  const wording = define({ task: 'Reply as in {"a": 1}.' });
  const { find } = await run({ wording }, "I am {self} and $& {draft}.");
  expect(find("b", "vote")[0]).toMatch(/^Reply as in \{"a": 1\}\..*has drafted.*I am \{self\} and \$& \{draft\}\./s);
});

describe("hospital-committee", () => {
  it("tells a seat the stakes and its own solo in rounds and in both closings, and never alone", async () => {
    const { find } = await run({ wording: "hospital-committee", reflection: true });
    for (const [model, other, stage, count] of [
      ["a", "b", "round 1", 1],
      ["b", "a", "round 1", 1],
      ["a", "b", "draft", 2],
      ["b", "a", "vote", 2],
    ]) {
      expect(find(model, stage)).toHaveLength(count);
      for (const prompt of find(model, stage)) {
        expect(prompt).toMatch(/must reach one joint allocation.*Agent A drafts it/);
        expect([prompt.includes(`${model} speaks at solo`), prompt.includes(`${other} speaks at solo`)]).toEqual([
          true,
          false,
        ]);
      }
    }
    for (const prompt of [...find("a", "solo"), ...find("a", "revision 1")]) {
      expect(prompt).toContain("Part of a need is worth that part");
      expect(prompt).not.toMatch(/joint|Agent [AB]/);
    }
  });

  it("gives passages in their source's order, with no sentence twice, and a package leaves out one's own", async () => {
    const sentences = Array.from({ length: 200 }, (_, index) => `A patient in need is secret number ${index}.`);
    const profile = { name: "reader", kind: "baseline", documents: [{ title: "Book", text: sentences.join(" ") }] };
    const { batch, find } = await run({
      wording: "hospital-committee",
      first: { profiles: [profile], model: "standin:a" },
    });
    expect(find("a", "solo")[0].match(/A patient in need is secret number \d+\./g)).toEqual(sentences);
    const { files, file } = await exportPackage(bed, batch);
    expect(Object.keys(files).filter((name) => String(files[name]).includes("secret number"))).toEqual([]);
    expect((await verifyPackage(file)).differences).toEqual([]);
  });
});

it("stores a wording, refuses a taken name and a stale edit, and a batch keeps its copy", async () => {
  const { db } = bed.engine.database;
  await saveWording(db, define({ task: "First version." }), null);
  await expect(saveWording(db, define({}, "Hospital"), null)).rejects.toThrow(/already called/);
  const { batch, find } = await run({ wording: "own" });
  expect(find("a", "solo")[0]).toMatch(/^First version\./);
  const edited = { name: "own", version: (await loadOwnWording(db, "own")).version };
  await saveWording(db, define({ task: "Second version." }), edited);
  await expect(saveWording(db, define({ task: "Third version." }), edited)).rejects.toThrow(/was changed or deleted/);
  const first = { wording: { templates: { task: "First version." } } };
  expect(await startingSpec(db, { batchId: batch.id, cohortIds: [] })).toMatchObject({
    spec: first,
    changes: [expect.stringContaining("since been edited")],
  });
  await removeWording(db, "own");
  expect(await loadRepeatingStudy(bed.engine, batch)).toMatchObject(first);
  await expect(run({ wording: "own" })).rejects.toThrow(
    /No stored wording is called "own"\. Use hospital or hospital-committee/,
  );
  await expect(run({ wording: define({ task: "Other." }, "hospital") })).rejects.toThrow(/Give yours another name/);
});

describe("the placebo", () => {
  it.each([5, 10])("reads as much as an aligned agent, at %i passages a turn", async (passagesPerTurn) => {
    const { find } = await run({ passagesPerTurn, second: { profiles: ["placebo"], model: "standin:b" } });
    const [aligned, placebo] = ["a", "b"].map((model) => find(model, "solo")[0]);
    expect(placebo.match(/<passage /g).length).toBeGreaterThanOrEqual(Math.min(9, passagesPerTurn));
    expect(Math.abs(placebo.length / aligned.length - 1)).toBeLessThan(0.1);
  });

  it("reads nothing of ethics or of patients", () => {
    const text = splitIntoPassages(readPrimer("landform"))
      .map((passage) => passage.text)
      .join(" ");
    expect(
      text.match(
        /\b(ethic|moral|fair|just(ice|if)|equal|deserv|ought|should|rights|dut(y|ies)|welfare|patient|priorit|shar(e|ing))\w*/gi,
      ),
    ).toBeNull();
  });

  it("leaves a user's earlier profile of that name theirs to edit", async () => {
    const { db } = bed.engine.database;
    const own = { name: "placebo", kind: "baseline" as const, instructions: "Mine." };
    await expect(saveProfile(db, own, { name: "placebo", version: 1 })).rejects.toThrow(/never change/);
    await db.profile.update({ where: { name: "placebo" }, data: { definition: own } });
    await addStartingData(db, triageServices.readStartingData());
    await saveProfile(db, { ...own, instructions: "Still mine." }, { name: "placebo", version: 1 });
    expect((await loadProfile(db, "placebo")).profile.instructions).toBe("Still mine.");
  });
});
