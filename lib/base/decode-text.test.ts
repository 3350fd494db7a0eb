import { expect, it } from "vitest";
import { decodeProse, decodeText } from "./decode-text";

const PROSE = "the patient has a long history of the condition and is in the ward with Sjögren syndrome for the week";
const LATE_ACCENT = `id,condition\n${"A,Kidney failure\n".repeat(20_000)}B,Sjögren\n`;
const utf16 = (text: string): Buffer => Buffer.from(`\uFEFF${text}`, "utf16le");

it.each([
  ["one accent in much English", PROSE],
  ["a short table", "id,condition\nA,Ménière\nB,Muñoz\n"],
  ["an accent as the last byte", "id,name\n1,José"],
  ["an accent far into the file", LATE_ACCENT],
])("reads %s in UTF-8, UTF-16 and Windows-1252", (_name, text) => {
  expect(decodeText(Buffer.from(text))).toEqual({ text, encoding: "utf-8" });
  expect(decodeText(Buffer.from(`\uFEFF${text}`))).toEqual({ text, encoding: "utf-8" });
  expect(decodeText(utf16(text))).toEqual({ text, encoding: "utf-16le" });
  expect(decodeText(utf16(text).swap16())).toEqual({ text, encoding: "utf-16be" });
  expect(decodeText(Buffer.from(text, "latin1"))).toEqual({ text, encoding: "windows-1252" });
});

it.each(["", "id,age\nA,7\n", "BMI,name\n22,José\n", "id\nA\n\x1A"])("takes %j for UTF-8", (text) => {
  expect(decodeText(Buffer.from(text))).toEqual({ text, encoding: "utf-8" });
});

it("keeps the quotes and dashes of Windows-1252", () => {
  expect(decodeText(Buffer.from("Crohn\x92s,5\x9610", "latin1")).text).toBe("Crohn’s,5–10");
});

it("obeys the encoding that it is given", () => {
  expect(decodeText(Buffer.from("p\xB3uca", "latin1"), "windows-1250").text).toBe("płuca");
});

it("detects more encodings in prose", () => {
  const text = "справедливость есть первая добродетель общественных институтов";
  const windows1251 = Uint8Array.from(text, (letter) => (letter === " " ? 32 : letter.charCodeAt(0) - 0x350));
  expect(decodeProse(windows1251)).toBe(text);
  expect(decodeProse(Buffer.from(PROSE, "latin1"))).toBe(PROSE);
});

it.each([
  ["a picture", "\x89PNG\r\n\x1A\n\0\0", undefined],
  ["a NUL", "id,age\nA,\0\n", undefined],
  ["bytes that contradict their byte order mark", "\xEF\xBB\xBFJos\xE9,7", undefined],
  ["an unknown encoding", "id", "klingon"],
])("refuses %s", (_name, bytes, encoding) => {
  expect(() => decodeText(Buffer.from(bytes, "latin1"), encoding)).toThrow("not text in any known encoding");
});
