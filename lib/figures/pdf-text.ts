// A PDF has no fallback fonts and no bidirectional layout, so each line is cut into runs of one font, in drawing order.
import fs from "node:fs";
import createBidi from "bidi-js";
import { create as openFont, type Font } from "fontkit";
import { getOrCreate } from "@/lib/base/collections";
import { ISOLATE } from "@/lib/base/direction";
import { packageFile } from "@/lib/base/package-root";

const LAST_RESORT = "unifont.woff";
const bidi = createBidi();
const fonts = new Map<string, Font>();

export interface TextRun {
  text: string;
  /** A file for `locateFont`, or null for the figure's own font. */
  font: string | null;
}

export function locateFont(file: string): string {
  return packageFile("dist", "fonts", file);
}

function hasGlyph(file: string, character: string): boolean {
  const font = getOrCreate(fonts, file, () => openFont(fs.readFileSync(locateFont(file))) as Font);
  return font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
}

function findFont(character: string): string | null {
  if (hasGlyph("regular.ttf", character)) return null;
  const shaped = fs.readdirSync(locateFont("")).filter((file) => file.endsWith(".woff") && file !== LAST_RESORT);
  return shaped.find((file) => hasGlyph(file, character)) ?? LAST_RESORT;
}

/** The runs of one line from left to right. The font itself turns the letters of a right-to-left word. */
export function splitIntoRuns(line: string): TextRun[] {
  const embedding = bidi.getEmbeddingLevels(line, "ltr");
  const runs: (TextRun & { level: number; isRightToLeftWord: boolean })[] = [];
  const runAt: number[] = [];
  // A mark or a joiner stays with the letter before it.
  for (const { 0: cluster, index } of line.matchAll(/[^][\p{M}\u200c\u200d]*/gu)) {
    // An isolate only orders the runs, and has no glyph.
    if (cluster === ISOLATE.start || cluster === ISOLATE.end) {
      runAt.push(-1);
      continue;
    }
    const [font, level, last] = [findFont(cluster), embedding.levels[index] ?? 0, runs.at(-1)];
    const isRightToLeft = level % 2 === 1;
    const isRightToLeftWord = isRightToLeft && /\p{L}/u.test(cluster);
    const continues =
      last?.font === font && last.level === level && (!isRightToLeft || (isRightToLeftWord && last.isRightToLeftWord));
    if (continues) last.text += cluster;
    else
      runs.push({
        text: (isRightToLeft && bidi.getMirroredCharacter(cluster)) || cluster,
        font,
        level,
        isRightToLeftWord,
      });
    runAt.push(...Array<number>(cluster.length).fill(runs.length - 1));
  }
  const order = new Set(bidi.getReorderedIndices(line, embedding).map((index) => runAt[index] ?? 0));
  return [...order].flatMap((position) => runs[position] ?? []).map(({ text, font }) => ({ text, font }));
}
