import { mean } from "@/lib/stats/moments";
import { csvRecords, download, jsonLines } from "./support/downloads";
import { expect, expectAccessible, test } from "./support/fixtures";
import { runBatch } from "./support/launch-form";

const NAME = '=SUM(1) & <b>"charts"</b>';
let batch: string;

test.use({ colorScheme: "dark" });

test.beforeAll(async ({ browser, product }) => {
  const page = await browser.newPage({ baseURL: product.url });
  batch = await runBatch(page, { name: NAME, cohorts: 12, first: { profiles: ["Rawlsian", "Care"] } });
  await page.close();
});

/** Opens an image as a reader would, and gives its size, the colour of its corner and the colours in it. */
function openImage(page, bytes: Buffer, type: string) {
  return page.evaluate(
    async (source) => {
      const image = Object.assign(new Image(), { src: source });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
      const hex = (pixel) =>
        `#${[0, 8, 16, 24].map((shift) => ((pixel >>> shift) & 255).toString(16).padStart(2, "0")).join("")}`;
      return { width: image.width, corner: hex(pixels[0]), colours: [...new Set(pixels)].map(hex) };
    },
    `data:${type};base64,${bytes.toString("base64")}`,
  );
}

/** The words of an SVG file, and any that run off its edge. */
function readSvg(page, bytes: Buffer) {
  return page.evaluate((source) => {
    const svg = document.body.appendChild(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")];
    const outside = texts.filter((text) => {
      const box = text.getBoundingClientRect();
      return box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom;
    });
    svg.remove();
    return { words: texts.map((text) => text.textContent).join(" "), outside: outside.map((text) => text.textContent) };
  }, bytes.toString());
}

test("every kind of chart downloads as SVG, PNG and CSV, complete and on white", async ({ page }) => {
  for (const [path, title, words] of [
    [
      `/batches/${batch}/details`,
      "allocations against biased",
      ["Biased (n = 12 cohorts)", "Gini", "lower is better", "95% t intervals", NAME],
    ],
    [`/batches/${batch}`, "from solo through the rounds", ["Solo", "Round", "RMG", "12 cohorts"]],
    [`/debates/${batch}-1?view=verdict`, "the six metrics over the rounds", ["Rawlsian (Agent A)", "n = 1"]],
    [`/debates/${batch}-1?view=verdict`, "who got how much", ["Needs met", "P8", "75%"]],
  ] as const) {
    await page.goto(path);
    const menu = page.getByRole("region", { name: title }).getByRole("button", { name: "Export" });
    await expect(page.locator(".recharts-surface").first()).toBeVisible();

    const svg = await download(page, menu, "SVG");
    const drawn = await readSvg(page, svg.bytes);
    const caption = (await download(page, menu, "Caption, as text")).bytes.toString();
    expect([drawn.words.includes("rule-based, not a language model"), drawn.words.includes(title)]).toEqual([
      true,
      false,
    ]);
    for (const expected of [title, "Dose scale", ...words]) expect(`${drawn.words} ${caption}`).toContain(expected);
    expect(drawn.outside).toEqual([]);
    expect(svg.bytes.toString()).not.toMatch(/var\(|class=|NaN|undefined"/);
    expect((await openImage(page, svg.bytes, "image/svg+xml")).corner).toBe("#ffffffff");

    const png = await openImage(page, (await download(page, menu, "PNG")).bytes, "image/png");
    expect(png).toMatchObject({
      width: 2880,
      corner: "#ffffffff",
      colours: expect.arrayContaining(["#0b6fb0ff", "#1c1b19ff"]),
    });

    const rows = csvRecords((await download(page, menu, "CSV")).bytes);
    expect(rows.length).toBeGreaterThanOrEqual(36);
    expect(rows[0].source).toContain("rule-based, not a language model");
  }
});

test("a figure's names and panels are edited for export, and remembered", async ({ page }) => {
  await page.goto(`/batches/${batch}`);
  const card = page.locator("#metrics");
  await expect(card.locator(".recharts-surface").first()).toBeVisible();
  const menu = card.getByRole("button", { name: "Export" });
  await menu.click();
  await page.getByRole("menuitem", { name: "Edit for export" }).click();
  await card.getByLabel("Aligned", { exact: true }).fill("Ours <b>");
  await card.getByLabel("Panel: Variance").uncheck();
  await card.getByLabel("With title and caption").check();
  await expect(card.getByRole("img", { name: "as it will be exported" })).toContainText("Ours <b> (n = 12");
  await expectAccessible(page);

  await page.reload();
  await expect(card.locator(".recharts-surface")).toHaveCount(6);
  const { words } = await readSvg(page, (await download(page, menu, "SVG")).bytes);
  expect(words).toMatch(/^The six metrics.*Ours <b> \(n = 12.*\(e\) Vulnerability.*95% t intervals/);
  expect(words).not.toContain("Variance");
});

test("a batch downloads as CSV and JSON Lines, and a chart's numbers follow from them", async ({ page }) => {
  await page.goto(`/batches/${batch}/details`);
  await expect(page.locator(".recharts-surface").first()).toBeVisible();
  const menu = page.getByRole("button", { name: "Download" });
  const scores = csvRecords((await download(page, menu, "CSV")).bytes);
  const runs = jsonLines((await download(page, menu, "JSON Lines")).bytes);
  expect([scores.length, runs.length]).toEqual([48 * 9, 48]);
  expect(runs[47]).toMatchObject({
    formatVersion: 1,
    run: `${batch}-48`,
    batch: { name: NAME },
    transcript: { turns: { length: 6 } },
  });

  const points = csvRecords(
    (await download(page, page.getByRole("button", { name: /Export.*against biased/ }), "CSV")).bytes,
  );
  const point = points.find(
    (row) => row.panel === "utilitarian" && row["first agent"] === "Care" && row.series.startsWith("Biased"),
  );
  const finals = scores.filter(
    ({ first, second, speaker, final }) => [first, second, speaker, final].join() === "care,biased,second,true",
  );
  expect(Number(point.value)).toBeCloseTo(mean(finals.map(({ utilitarian }) => Number(utilitarian))), 12);
  expect([
    Number(point.low95) < Number(point.value),
    Number(point.high95) > Number(point.value),
    point.cohorts,
  ]).toEqual([true, true, "12"]);

  expect((await page.request.get(`/batches/${batch}/export?format=xml`)).status()).toBe(400);
  expect((await page.request.get("/batches/nothing/export?format=csv")).status()).toBe(404);
});

test("a package is imported from the list of batches, and a broken one is refused with the cause", async ({ page }) => {
  await page.goto(`/batches/${batch}`);
  const finding = await page.locator(".finding").first().innerText();
  const { path, bytes } = await download(page, page.getByRole("button", { name: "Download" }), "Anonymous package");
  await page.goto("/batches");
  async function choose(file) {
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Import a package" }).click();
    await (await chooser).setFiles(file);
  }
  await choose({ name: "cut.zip", mimeType: "application/zip", buffer: bytes.subarray(0, 9000) });
  await expect(page.getByText(/cut\.zip was not imported\..*its end is missing/)).toBeVisible();
  await choose(path);
  await expect(page.getByText("Imported", { exact: true })).toBeVisible({ timeout: 60_000 });
  expect(page.url()).not.toContain(batch);
  await expect(page.locator(".finding").first()).toHaveText(finding);
});
