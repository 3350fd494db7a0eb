import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { quantile } from "@/lib/stats/moments";
import { seededRandom } from "@/lib/stats/random";
import { BATCH_VIEWS } from "@/lib/studies/triage/analysis/views/batch-views";
import { FRAMEWORKS } from "@/lib/studies/triage/scoring/frameworks";
import { newDataFolder } from "@/testing/data-folder";
import { TEST_KEY } from "@/testing/plain-http";
import { startCommand, startDashboard } from "@/testing/product-process";
import { LARGE_COHORTS } from "./large-store";
import { readCost, report, startMeasured, writeStudy } from "./measuring";
import { slowStudy, startSlowServer, type SlowServer } from "./slow-server-process";

const REQUESTS = 24;
const SEARCHES = [
  "nursing",
  "patient",
  "survival",
  "adopt",
  '"my aim"',
  "concede OR accept",
  "ventilator -care",
  "zeppelin",
];

async function untilFirstCall(server: SlowServer): Promise<number> {
  for (; ; await sleep(20)) {
    const { firstAt } = await server.traffic();
    if (firstAt > 0) return firstAt;
  }
}

/** From typing the command, so with its start and the opening of the database. */
async function timeFirstCall(server: SlowServer, study: object): Promise<number> {
  const settings = { ...server.settings, EQUIPOISE_DATA: newDataFolder() };
  const args = ["run", writeStudy(settings.EQUIPOISE_DATA, study), "--json"];
  const startedAt = Date.now();
  const { child, cost } = startMeasured(args, settings);
  const seconds = ((await untilFirstCall(server)) - startedAt) / 1000;
  child.kill("SIGINT");
  await cost;
  await server.traffic("reset");
  fs.rmSync(settings.EQUIPOISE_DATA, { recursive: true });
  return seconds;
}

export async function measureLaunch(): Promise<void> {
  const server = await startSlowServer();
  const small = await timeFirstCall(server, {
    ...slowStudy(1),
    second: { model: "slow:second", profiles: ["biased"] },
  });
  const large = await timeFirstCall(server, slowStudy(LARGE_COHORTS));
  report("First call of 6 debates", small, " s");
  report("First call of 60,000 debates", large, " s");
  report("  over that of 6", large / small, "", 1.5);
  server.stop();
}

export async function timeRequest(url: string): Promise<{ ms: number; page: string }> {
  const startedAt = performance.now();
  const response = await fetch(url, { headers: { authorization: `Bearer ${TEST_KEY.value}` } });
  const page = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return { ms: performance.now() - startedAt, page };
}

async function measurePages(
  origin: string,
  batch: string,
  when: string,
  mostMs: number,
  requests: number,
): Promise<void> {
  const random = seededRandom("pages", when);
  const kinds: Record<string, () => string> = {
    List: () => `/debates?page=${random.integer(1, 1200)}`,
    "List, filtered": () =>
      `/debates?batch=${batch}&framework=${random.pick(FRAMEWORKS)}&page=${random.integer(1, 100)}`,
    "List, sorted by a metric": () => `/debates?batch=${batch}&sort=${random.pick(FRAMEWORKS)}`,
    Debate: () => `/debates/${batch}-${random.integer(1, 60_000)}`,
    Batch: () => `/batches/${batch}/${random.pick(BATCH_VIEWS).slug}`,
    Search: () => `/debates?q=${encodeURIComponent(random.pick(SEARCHES))}`,
  };
  for (const [kind, pathOf] of Object.entries(kinds)) {
    const times: number[] = [];
    // The first two load the page's code.
    for (let request = -2; request < requests; request++) times.push((await timeRequest(origin + pathOf())).ms);
    report(
      `${kind}, ${when}, p95`,
      quantile(
        times.slice(2).sort((a, b) => a - b),
        0.95,
      ),
      " ms",
      mostMs,
    );
  }
}

async function measureServing(folder: string): Promise<Record<string, string>> {
  const server = await startSlowServer();
  const settings = { ...server.settings, EQUIPOISE_DATA: folder };
  const dashboard = await startDashboard(settings);
  const { page } = await timeRequest(`${dashboard.url}/api/v1/batches`);
  const { items } = JSON.parse(page) as { items: { id: string; name: string }[] };
  const idOf = (name: string): string => items.find((batch) => batch.name === name)?.id ?? "";
  const large = idOf("large");

  async function timeAnalysis(batch: string, slugs: string[]): Promise<number> {
    const startedAt = Date.now();
    for (const slug of slugs)
      while ((await timeRequest(`${dashboard.url}/batches/${batch}/${slug}`)).page.includes("Working out the results"))
        await sleep(250);
    return (Date.now() - startedAt) / 1000;
  }
  const others = BATCH_VIEWS.slice(1).map(({ slug }) => slug);
  // This loads the page's code, and analyses nothing.
  await timeRequest(`${dashboard.url}/batches/${idOf("small")}/cost`);
  for (const [size, batch, most] of [
    ["600", idOf("small"), 1],
    ["60,000", large, 20],
  ] as const) {
    report(`The first Answer tab of ${size} debates`, await timeAnalysis(batch, [""]), " s", most);
    report("  then every other tab", await timeAnalysis(batch, others), " s");
  }
  // A kept store may hold a cancelled batch that is still being indexed.
  while ((await timeRequest(`${dashboard.url}/debates?q=zeppelin`)).page.includes("This search leaves out"))
    await sleep(1000);
  await measurePages(dashboard.url, large, "with 60,600 debates stored", 300, REQUESTS);

  const running = startCommand(["run", writeStudy(folder, slowStudy(500)), "--json"], settings);
  await untilFirstCall(server);
  await measurePages(dashboard.url, large, "while a batch runs at full speed", 500, REQUESTS);
  await startCommand(["cancel", "latest"], settings).ended;
  await Promise.all([running.ended, dashboard.stop()]);
  server.stop();
  return { "600": idOf("small"), "60,000": large };
}

export async function measureAtScale(folder: string): Promise<void> {
  for (const [size, batch] of Object.entries(await measureServing(folder))) {
    for (const format of ["csv", "jsonl"]) {
      const { seconds, peakMegabytes, outputBytes } = await readCost(["export", batch, "--format", format], {
        EQUIPOISE_DATA: folder,
      });
      report(
        `Exporting ${size} debates as ${format} (${Math.round(outputBytes / 2 ** 20)} MB in ${seconds.toFixed(0)} s): peak memory`,
        peakMegabytes,
        " MB",
      );
    }
  }
}

/** Exports the store's latest batch, which is the large one until `measureAtScale` has run, and imports it elsewhere. */
export async function measurePackage(folder: string): Promise<void> {
  const other = newDataFolder();
  const file = path.join(other, "package.zip");
  const { child, cost } = startMeasured(["export", "latest", "--format", "zip"], { EQUIPOISE_DATA: folder });
  const [exported] = await Promise.all([cost, pipeline(child.stdout!, fs.createWriteStream(file))]);
  const size = Math.round(exported.outputBytes / 2 ** 20);
  report(`Exporting (${size} MB in ${exported.seconds.toFixed(0)} s): peak memory`, exported.peakMegabytes, " MB", 700);
  const imported = await readCost(["import", file], { EQUIPOISE_DATA: other });
  report(`Importing (${imported.seconds.toFixed(0)} s): peak memory`, imported.peakMegabytes, " MB", 700);
  fs.rmSync(other, { recursive: true });
}
