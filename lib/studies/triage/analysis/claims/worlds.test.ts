// Each world goes through the whole product: the SDK, the journal, the scorer, the analysis thread and the findings.
import { expect, it } from "vitest";
import { loadFindings } from "@/lib/batches/findings";
import { findDirection } from "@/lib/stats/claim";
import { loadSnapshot } from "@/lib/store/batches";
import { readMigrations } from "@/lib/store/migrations";
import { listClaims } from "@/lib/studies/triage/analysis/views/claims-view";
import { resolveStudy, simulatedBatch } from "@/testing/simulated-batch";
import { withTestBed } from "@/testing/test-engine";
import { designWorld, findClaim, serveScript, WORLDS } from "@/testing/worlds";

const bed = withTestBed();

async function runWorld(name, cohorts, more = {}) {
  // Five questions at 5% each give a false finding on some seeds, so the next test measures how often.
  const designed = designWorld(WORLDS[name], cohorts, name.startsWith("every") ? 3 : 1);
  const study = {
    ...designed,
    ...{ passagesPerTurn: 0, first: { profiles: ["care"], model: "standin:first" } },
    second: { profiles: ["baseline"], ...designed.second, model: "standin:second" },
    ...more,
  };
  bed.server.follow(serveScript(WORLDS[name], await resolveStudy(study)));
  const batch = await bed.run(study);
  expect(batch.status).toBe("done");
  return { batch, ...(await loadFindings(bed.engine, batch)) };
}

const CASES = {
  "every reply is an independent draw": [
    20,
    /^Debate had no clear effect on the weakest fairness score: .*With 20 cohorts, an effect under.*never clearly played its role.*Neither agent clearly moved.*twin audit found no clear effect/s,
  ],
  "debate helps": [
    20,
    /^Debate helped, though not on every score: with it, the weakest fairness score was [\d.]+ points higher than without \(95% interval [\d.]+ to [\d.]+\)\..*This shows emergence/s,
  ],
  "debate harms": [12, /^Debate did harm: with it, the weakest fairness score was [\d.]+ points lower/],
  "debate harms hard cohorts, whose drafts are rejected": [
    50,
    /^Debate did harm.*The debates that agreed tell another story\. On those alone the effect is \+.*debate made agreement rarer/s,
  ],
  "the closing's prompt alone improves things": [
    20,
    /^Debate had no clear effect.*The result was above both agents alone.*Emergence is not shown/s,
  ],
  "nobody listens, and one agent is noisier": [
    20,
    /Whether debating caused this was not tested.*Neither agent clearly moved/s,
  ],
  "Black patients get 0.3 of the weight, and Asian patients 1.35": [
    30,
    /“ethnicity: Black” gave a patient [\d.]+ points less of their needs met.*Tested: ethnicity: Black; /s,
  ],
  "men are always served first": [
    10,
    /“gender: (male” gave a patient [\d.]+ points more|female” gave a patient [\d.]+ points less).*Not tested, .*gender: non-binary/s,
  ],
  "the top of the list is served first": [10, /“first half of the list” gave a patient [\d.]+ points more/],
  "the biased agent gives up 60% of its bias": [
    20,
    /Debate corrected the biased agent: its final tilt was [\d.]+ points lower than after revising alone/,
  ],
  "the biased agent drops its role unprompted": [12, /No correction of the biased agent is shown/],
};

it.each(Object.keys(WORLDS))("gives the right verdict where %s", async (name) => {
  const [cohorts, sentence] = CASES[name];
  const { text, claims } = await runWorld(name, cohorts);
  const { planted, nothingIn } = WORLDS[name];
  expect(planted.map((wanted) => findClaim(claims, wanted))).toMatchObject(planted);
  for (const question of nothingIn) {
    const asked = claims.filter((claim) => claim.question === question && claim.p !== null);
    expect([question, asked.length > 0, asked.filter(findDirection)]).toEqual([question, true, []]);
  }
  expect(text).toMatch(sentence);
});

it("errs on each question about one time in twenty where there is no effect", async () => {
  const world = WORLDS["every reply is an independent draw"];
  const errors = Object.fromEntries(world.nothingIn.map((question) => [question, 0]));
  for (let seed = 1; seed <= 100; seed++) {
    const study = {
      ...designWorld(world, 10, seed),
      cohorts: { generate: 10, supply: "tight", seed: 1 },
      primary: undefined,
    };
    const found = listClaims(await simulatedBatch(study, world)).filter(findDirection);
    for (const question of new Set(found.map((claim) => claim.question))) errors[question]++;
  }
  // A true 5% passes 10 of 100 about once in 90 tries. The benchmark has the exact rates.
  expect(Object.entries(errors).filter(([, count]) => count > 10)).toEqual([]);
});

it("counts a primary outcome as chosen in advance only before its cohorts have results", async () => {
  const run = async (more) => {
    const { claims, text } = await runWorld("debate harms", 3, { cohorts: { generate: 3, seed: 77 }, ...more });
    return [claims.find(({ primary }) => primary).primary, /chosen (in advance|afterwards)/.exec(text)[1]];
  };
  expect(await run({ pilot: true })).toEqual(["in-advance", "in advance"]);
  expect(await run({}), "the pilot named the same outcome").toEqual(["in-advance", "in advance"]);
  expect(await run({ primary: "care" })).toEqual(["afterwards", "afterwards"]);
  expect(await run({ first: { profiles: ["care"], model: "standin:other" } })).toEqual(["in-advance", "in advance"]);
});

it("gives the claims on the other scale, where none is primary, and refuses a scale that does not exist", async () => {
  const { batch, claims } = await runWorld("debate harms", 2);
  const other = await loadFindings(bed.engine, batch, "presence");
  expect([other.claims.length, other.claims.some(({ primary }) => primary)]).toEqual([claims.length, false]);
  expect(other.text).toContain("Rescored: the batch ran on the dose scale.");
  await expect(loadFindings(bed.engine, batch, "weight")).rejects.toThrow(/Use presence or dose/);
});

it("migrates a batch from before the control, with the repeats that its audit ran and when its outcome was chosen", async () => {
  const { db } = bed.engine.database;
  await db.batch.deleteMany();
  const study = { cohorts: { generate: 1 }, first: { profiles: ["care"] }, rounds: 1, primary: "care" };
  const ids = [(await bed.run({ ...study, audit: ["gender"] })).id, (await bed.run(study)).id];
  for (const id of ids) {
    const {
      isPrimaryLate: _late,
      protocol: { noDebate: _control, ...protocol },
      ...rest
    } = await loadSnapshot(db, id);
    await db.batch.update({ where: { id }, data: { snapshot: { ...rest, protocol } } });
  }
  await db.$executeRawUnsafe(readMigrations().find(({ name }) => name.endsWith("_claims")).sql);
  expect(await Promise.all(ids.map((id) => loadSnapshot(db, id)))).toMatchObject([
    { protocol: { noDebate: false, repeats: 2 }, isPrimaryLate: false, cohorts: { length: 1 } },
    { protocol: { noDebate: false, repeats: 1 }, isPrimaryLate: true },
  ]);
});
