import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { expect, it } from "vitest";
import { runToEnd } from "@/lib/engine/run-to-end";
import { findBatch } from "@/lib/store/batches";
import { triageStudy } from "@/lib/studies/triage/triage-study";
import { onModel } from "@/testing/small-studies";
import { withTestBed } from "@/testing/test-engine";
import { launchBatch } from "./launch-batch";
import { localControl } from "./local-control";
import { rescoreOutdated } from "./rescore-batch";

const bed = withTestBed();

it("mends the charts, the lists and the CSV together, with no model call", async () => {
  const db = bed.engine.database.db;
  const control = localControl(bed.engine);
  // A scorer with a fault, which doubles one metric.
  async function score(...given) {
    const digest = structuredClone(await triageStudy.scorer.score(...given));
    for (const { metrics } of Object.values(digest.scales.dose.scored)) metrics.utilitarian *= 2;
    return digest;
  }
  const faulty = { ...triageStudy, scorer: { ...triageStudy.scorer, version: 0, score } };
  const earlier = { ...bed.engine, studies: new Map([["triage", faulty]]) };
  const { id } = await runToEnd(earlier, await launchBatch(earlier, onModel(1, { rounds: 1 })));
  const calls = bed.server.calls.length;

  async function readJointGain() {
    const rows = parse(await text(await control.export(id, "csv")), { columns: true });
    const { values } = await db.score.findFirst({ where: { batchId: id, series: "joint" } });
    const view = await bed.engine.analyst.ask("view", [await findBatch(db, id)], { slug: "details" });
    expect(Number(rows.find(({ stage }) => stage === "joint").utilitarian)).toBe(values.utilitarian);
    expect(JSON.stringify(view)).toContain(String(values.utilitarian));
    return values.utilitarian;
  }
  const doubled = await readJointGain();
  await rescoreOutdated(bed.engine);
  expect([doubled > 0, await readJointGain()]).toEqual([true, doubled / 2]);
  expect([await control.rescore(id), (await findBatch(db, id)).scorerVersion, bed.server.calls.length]).toEqual([
    0,
    2,
    calls,
  ]);
});
