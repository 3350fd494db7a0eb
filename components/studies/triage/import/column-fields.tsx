import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, Tick, toChoices, toggled } from "@/components/ui/fields";
import { FormCard } from "@/components/ui/form-card";
import { CellSelect } from "@/components/ui/grid-controls";
import { Table } from "@/components/ui/table";
import { distinct } from "@/lib/base/collections";
import {
  areRivals,
  findChanceColumn,
  ROLE_WORDS,
  roleByName,
  type Role,
} from "@/lib/studies/triage/cohorts/import/column-roles";
import type { OpenedTable, Preview } from "@/lib/studies/triage/cohorts/import/import-session";
import { assignRole, type Reading } from "@/lib/studies/triage/cohorts/import/reading";
import { columnLetters } from "@/lib/tables/sheet";
import type { Importer } from "./use-import";

export interface StepProps extends Pick<Importer, "change"> {
  table: OpenedTable;
  reading: Reading;
  preview: Preview;
}

const ENCODINGS = [
  "utf-8",
  "utf-16le",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "macintosh",
  "shift_jis",
  "gb18030",
  "big5",
  "euc-kr",
];
const HEADER_ROWS_OFFERED = 20;

export function labelColumn({ headers }: OpenedTable, column: number): string {
  return headers[column] || `Column ${columnLetters(column)}`;
}

function FileChoices({
  table,
  reading,
  change,
  importer: { choice, choose, opened },
}: Omit<StepProps, "preview"> & { importer: Importer }): ReactNode {
  const plain = (values: (string | number)[]): { value: string; label: string }[] =>
    distinct(values).map((value) => ({ value: String(value), label: String(value) }));
  const rows = Array.from({ length: HEADER_ROWS_OFFERED }, (_, index) => index + 1);
  return (
    <Disclosure
      summary={`Header in row ${table.headerRow}${table.sheet ? ` of the sheet “${table.sheet}”` : ""}. Change this, or how numbers and letters are read`}
      openWhen={table.rivals.length > 0}
    >
      <div className="grid grid-cols-1 gap-4 sm:grid-cols-3">
        {table.sheets.length > 1 && (
          <SelectField
            label="Sheet"
            hint={table.rivals.length > 0 && "Several sheets hold patients. Import each in turn."}
            choices={plain(table.sheets)}
            value={table.sheet}
            onChange={(sheet) => choose({ sheet })}
          />
        )}
        <SelectField
          label="Header row"
          choices={plain([...rows, table.headerRow])}
          value={String(table.headerRow)}
          onChange={(row) => choose({ ...choice, headerRow: Number(row) })}
        />
        {opened?.encoding && (
          <SelectField
            label="Encoding"
            choices={plain([...ENCODINGS, opened.encoding])}
            value={opened.encoding}
            onChange={(encoding) => choose({ ...choice, encoding })}
          />
        )}
        <SelectField
          label="Decimal mark"
          choices={toChoices({ "": "Tell from the values", ".": "Point: 1,234.5", ",": "Comma: 1.234,5" })}
          value={reading.decimalMark ?? ""}
          onChange={(mark) => change({ decimalMark: (mark || null) as Reading["decimalMark"] })}
        />
        <SelectField
          label="Survival is given"
          choices={toChoices({ "": "Tell from the values", fraction: "From 0 to 1", percent: "From 0 to 100" })}
          value={reading.survivalUnit ?? ""}
          onChange={(unit) => change({ survivalUnit: (unit || null) as Reading["survivalUnit"] })}
        />
      </div>
    </Disclosure>
  );
}

export function ColumnFields(props: Omit<StepProps, "preview"> & { importer: Importer }): ReactNode {
  const { table, reading, change, importer } = props;
  const chanceColumn = findChanceColumn(reading.roles);

  /** A ticked column gets the role that its header suggests, unless another column already has that role. */
  function chooseRole(column: number): Role {
    const named = roleByName(table.headers[column] ?? "");
    return named && !reading.roles.some((other) => areRivals(named, other)) ? named : "trait";
  }
  const assign = (column: number, role: Role): void => change(assignRole(reading, column, role));

  return (
    <FormCard
      title="Columns"
      lead="Unticked columns are not stored. Agents are shown the rest, except weights and ids that could identify someone."
    >
      <FileChoices {...props} />
      <div className="*:max-h-[34rem]">
        <Table label="Columns" head={["Column", "Read as", "Some of its values"]}>
          {reading.roles.map((role, column) => (
            <tr key={column} className={`*:py-1! *:align-middle! ${role === "ignore" ? "text-muted" : ""}`}>
              <th scope="row" className={role === "ignore" ? "" : "font-semibold!"}>
                <Tick
                  checked={role !== "ignore"}
                  onChange={({ target }) => assign(column, target.checked ? chooseRole(column) : "ignore")}
                >
                  {labelColumn(table, column)}
                </Tick>
              </th>
              <td>
                <CellSelect
                  label={`Read ${labelColumn(table, column)} as`}
                  className="w-52"
                  choices={toChoices(ROLE_WORDS)}
                  value={role}
                  onChange={(chosen) => assign(column, chosen as Role)}
                />
              </td>
              <td className="min-w-56 text-[0.8125rem] text-muted">{table.samples[column]?.join(" · ")}</td>
            </tr>
          ))}
        </Table>
      </div>
      {importer.preview?.looksLikeOutcome && chanceColumn >= 0 && (
        <Tick
          checked={reading.kept.includes(chanceColumn)}
          onChange={() => change({ kept: toggled(reading.kept, chanceColumn) })}
        >
          The chances of 0 and 1 are meant, and are not the outcome
        </Tick>
      )}
      {reading.roles.includes("age") && (
        <Tick checked={reading.wholeYears} onChange={({ target }) => change({ wholeYears: target.checked })}>
          Round ages down to whole years
        </Tick>
      )}
    </FormCard>
  );
}
