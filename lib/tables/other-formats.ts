import { Gunzip, strFromU8 } from "fflate";

const SIGNATURE_BYTES = 1024;
const FROM_R = 'This is an R data file. In R, save its table with write.csv(data, "patients.csv"), and import that.';

/** Each file's first bytes, read as Latin-1, with each control character as its picture: ␀ is 0. */
const FORMATS: [signature: RegExp, advice: string][] = [
  [
    /^\xD0\xCF␑\xE0/,
    "This is an old XLS workbook, or one with a password. Save it as XLSX with no password, or as CSV.",
  ],
  [/^%PDF/, "This is a PDF. Copy its table into a spreadsheet, and import that."],
  [
    /^<stata_dta>|^[f-s][␁␂]␁␀/,
    "This is a Stata file. In Stata, run “export delimited patients.csv”, and import that.",
  ],
  [
    /^\$FL[23]|^.{40}ASCII SPSS PORT FILE/,
    "This is an SPSS file. In SPSS, choose File → Export → CSV Data, with value labels, and import that.",
  ],
  [
    /^␀{12}\xC2\xEA\x81\x60|^HEADER RECORD\*{7}LIB/,
    "This is a SAS file. In SAS, save it as CSV with PROC EXPORT, and import that.",
  ],
  [/^RD[ABX][23]␊|^X␊␀{3}[␂␃]|^A␊[23]␊\d{6}␊\d{6}␊/, FROM_R],
  [/^PAR1␕|^ARROW1␀/, "This is a Parquet or Feather file. Save its table as CSV, and import that."],
  [/^␟\x8B/, "This file is compressed. Unpack it first."],
  [/^BZh\d1AY|^\xFD7zXZ/, "This file is compressed. Unpack it first, or if R saved it, save its table as CSV."],
];

function findAdvice(start: Uint8Array): string | undefined {
  const text = strFromU8(start, true).replace(/[^ -\xFF]/g, (code) => String.fromCharCode(0x2400 + code.charCodeAt(0)));
  return FORMATS.find(([signature]) => signature.test(text))?.[1];
}

/** R compresses its files with gzip. */
function holdsRData(start: Uint8Array): boolean {
  let advice: string | undefined;
  try {
    new Gunzip((inside) => (advice ??= findAdvice(inside.subarray(0, SIGNATURE_BYTES)))).push(start);
  } catch {
    return false;
  }
  return advice === FROM_R;
}

/** What to do with a file in a format that is known but not read. */
export function adviseOnFormat(bytes: Uint8Array): string | undefined {
  const start = bytes.subarray(0, SIGNATURE_BYTES);
  return holdsRData(start) ? FROM_R : findAdvice(start);
}
