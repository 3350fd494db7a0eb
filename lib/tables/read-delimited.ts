import Papa from "papaparse";
import { groupBy, itemAt, sortedBy } from "@/lib/base/collections";
import { withoutFormulaGuard } from "@/lib/base/csv";
import { InputError } from "@/lib/base/input-error";
import type { HeaderTest } from "./header";
import {
  isBlank,
  MAX_COLUMNS,
  MAX_ROWS,
  MAX_ROWS_ABOVE_DATA,
  normaliseText,
  tooManyColumns,
  tooManyRows,
  type Row,
  type Sheet,
} from "./sheet";

const SEPARATORS = ["\t", ";", ",", "|"];
const SAMPLE_CHARACTERS = 50_000;

/** The separator that reveals a header, or failing that, the one that gives the most rows of one width. */
function findSeparator(text: string, isKnownHeader: HeaderTest): string {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const score = (delimiter: string): number => {
    const rows = Papa.parse<string[]>(sample, { delimiter, newline: "\n", preview: MAX_ROWS_ABOVE_DATA }).data.filter(
      ({ length }) => length > 1,
    );
    const known = Math.max(
      0,
      ...rows.map((cells) => cells.filter((cell) => isKnownHeader(normaliseText(cell))).length),
    );
    const alike = Math.max(0, ...[...groupBy(rows, ({ length }) => length).values()].map(({ length }) => length));
    return (known > 1 ? known * 1000 : 0) + alike;
  };
  return itemAt(
    sortedBy(SEPARATORS, (separator) => -score(separator)),
    0,
  );
}

/** People type a space after the separator, and a parser then takes the quotation mark for text. */
function withoutSpaceBeforeQuotes(text: string, separator: string): string {
  if (!text.includes(`${separator} `)) return text;
  const mark = `\\u{${separator.codePointAt(0)?.toString(16)}}`;
  return text.replace(new RegExp(`(^|${mark}) *("[^"]*(?:""[^"]*)*")`, "gmu"), "$1$2");
}

/** CSV, TSV, or cells pasted from a spreadsheet. */
export function readDelimited(written: string, isKnownHeader: HeaderTest): Sheet {
  const lines = written.replace(/\r+\n?/g, (ending) => (ending.endsWith("\n") ? "\n" : "\n".repeat(ending.length)));
  const [declaration = "", declared] = /^"?sep=([^"\n])"?[,;\t]*(?=\n)/i.exec(lines) ?? [];
  const text = lines.slice(declaration.length);
  const separator = declared ?? findSeparator(text, isKnownHeader);

  const rows: Row[] = [];
  let number = 0;
  Papa.parse<string[]>(withoutSpaceBeforeQuotes(text, separator), {
    delimiter: separator,
    newline: "\n",
    step({ data, errors }) {
      number++;
      if (errors.length > 0) {
        throw InputError.at(
          `Row ${number}`,
          'A quotation mark opens a cell and does not close it. Close it, and double any mark inside the cell ("").',
        );
      }
      if (data.length > MAX_COLUMNS && data.slice(MAX_COLUMNS).some(Boolean)) throw tooManyColumns();
      const cells = data.slice(0, MAX_COLUMNS).map((cell) => withoutFormulaGuard(normaliseText(cell)));
      if (!isBlank(cells) && rows.push({ number, cells }) > MAX_ROWS + MAX_ROWS_ABOVE_DATA) throw tooManyRows();
    },
  });
  return { name: "", rows, separator };
}
