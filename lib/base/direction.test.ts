import { expect, test } from "vitest";
import { findDirection, isolateLabel, splitNames } from "./direction";
import { linesHtml, textHtml } from "./markup";

test.each([
  ["P3 يحتاج إلى سرير ICU.", "rtl"],
  ["צדק is the word for justice.", "ltr"],
  ["−0.5", "ltr"],
])("%s runs %s", (text, direction) => expect(findDirection(text)).toBe(direction));

// Angle brackets stand around what is isolated.
test.each([
  "Care against baseline, 12 debates",
  "<أخلاق الرعاية> against <מוטה 2>",
  "With <צדק>, 12 debates had <דאגה>, <שוויון> and care.",
  "<צדק> (3 of 10 cohorts)",
  "<צדק>: −0.5",
  "<צדק>’s final, by <د. أحمد>",
  'It ran at <בי"ח GPT-4.1 ראשון>: 3 times.',
  "Batch “<ניסוי ראשון: gpt, שלב ב!>” (12ab).",
  "Winner: “<אתיקה של דאגה>”.",
  "“<צדק> against baseline” is first.",
  "<ניסוי: שלב 2 (עותק)>",
  "<P3 זקוק למיטה, ולא ל-nursing.>",
])("isolates the names in %s", (marked) => {
  const stretches = splitNames(marked.replace(/[<>]/g, ""));
  expect(stretches.map(({ text, isRightToLeft }) => (isRightToLeft ? `<${text}>` : text)).join("")).toBe(marked);
});

test("a label is isolated whole, and an English one is left as it is", () => {
  expect(["ניסוי gpt ראשון (ab)", "Ward"].map(isolateLabel)).toEqual(["\u2068ניסוי gpt ראשון (ab)\u2069", "Ward"]);
});

test("right-to-left text stays text in HTML", () => {
  expect(textHtml("<i> by צדק<b>")).toBe('&lt;i&gt; by <bdi dir="rtl">צדק&lt;b&gt;</bdi>');
  expect(linesHtml("<i>\nצדק <b>")).toBe('<span dir="ltr">&lt;i&gt;\n</span><span dir="rtl">צדק &lt;b&gt;</span>');
});
