import { distinct } from "@/lib/base/collections";
import { BYTE_ORDER_MARK, csvLines } from "@/lib/base/csv";
import { isInputError, type InputFault } from "@/lib/base/input-error";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import type { Table } from "@/lib/tables/table";
import type { StoredDraws } from "./draw-cohorts";
import { interpretTable, type ImportedCohort, type Interpretation } from "./interpret-table";
import { chooseTable, openFile, stripExtension, type FileContents, type TableChoice } from "./open-file";
import { KEY_HEADER, type KeyRow } from "./patient-ids";
import { guessReading, type Reading } from "./reading";

const SAMPLE_ROWS = 200;
const SAMPLE_VALUES = 4;
const COHORTS_SHOWN = 50;

export interface OpenedTable extends Pick<Table, "headers" | "headerRow"> {
  sheet: string;
  sheets: string[];
  /** Other sheets that seem to hold patients. */
  rivals: string[];
  /** A few values of each column. */
  samples: string[][];
  guess: Reading;
}

/** `table` is null for a file of whole cohorts, and for one whose faults leave nothing to show. */
export interface Opened {
  table: OpenedTable | null;
  encoding?: string;
  faults: InputFault[];
}

export interface Preview extends Partial<Omit<Interpretation, "cohorts" | "key">> {
  hasKey: boolean;
  cohortCount: number;
  patientCount: number;
  /** The first few cohorts. */
  shown: Cohort[];
}

/** The state of one file's import. Runs in a web worker, and sends the page only what the page shows. */
export class ImportSession {
  private file: { blob: Blob; encoding?: string; contents: FileContents } | undefined;
  private fileName: string | null = null;
  private table: Table | undefined;
  private cohorts: ImportedCohort[] = [];
  private key: KeyRow[] = [];
  private stored: StoredDraws = [];

  private get source(): string {
    return this.fileName ?? "a pasted table";
  }

  setStoredDraws(stored: StoredDraws): void {
    this.stored = stored;
  }

  /** `name` is null for a table that was pasted. With no `blob`, the last file is opened again with other choices. */
  async open(
    choice: TableChoice & { encoding?: string },
    given?: { blob: Blob; name: string | null },
  ): Promise<Opened> {
    if (given) this.fileName = given.name;
    const name = stripExtension(this.fileName ?? "Pasted patients");
    const blob = given?.blob ?? this.file?.blob ?? new Blob();
    try {
      if (given || !this.file || choice.encoding !== this.file.encoding) {
        this.file = {
          blob,
          encoding: choice.encoding,
          contents: await openFile(new Uint8Array(await blob.arrayBuffer()), name, choice.encoding),
        };
      }
      const { contents } = this.file;
      if (contents.cohorts) {
        this.table = undefined;
        this.cohorts = contents.cohorts.map((cohort) => ({ cohort, origin: `Imported from ${this.source}.` }));
        return { table: null, faults: [] };
      }
      const { table, sheet, visible, rivals } = chooseTable(contents.sheets, choice);
      const { headers, headerRow, rows } = (this.table = table);
      const samples = headers.map((_, column) =>
        distinct(rows.slice(0, SAMPLE_ROWS).map(({ cells }) => String(cells[column] ?? "").slice(0, 40)))
          .filter(Boolean)
          .slice(0, SAMPLE_VALUES),
      );
      return {
        table: { headers, headerRow, sheet, sheets: visible, rivals, samples, guess: guessReading(table, name) },
        encoding: contents.encoding,
        faults: [],
      };
    } catch (error) {
      if (isInputError(error)) return { table: null, faults: error.faults };
      throw error;
    }
  }

  preview(reading: Reading | null): Preview {
    const { cohorts, key, ...found } =
      this.table && reading
        ? interpretTable(this.table, reading, this.source, this.stored)
        : { cohorts: this.cohorts, key: [] };
    [this.cohorts, this.key] = [cohorts, key];
    return {
      ...found,
      hasKey: key.length > 0,
      cohortCount: cohorts.length,
      patientCount: cohorts.reduce((count, { cohort }) => count + cohort.patients.length, 0),
      shown: cohorts.slice(0, COHORTS_SHOWN).map(({ cohort }) => cohort),
    };
  }

  /** The key that maps each renumbered patient of the latest preview to their row in the table. */
  keyCsv(): string {
    return BYTE_ORDER_MARK + csvLines([KEY_HEADER, ...this.key]);
  }

  /** The cohorts of the latest preview. */
  json(): string {
    return JSON.stringify(this.cohorts);
  }
}
