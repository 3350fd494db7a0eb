import { formatList } from "@/lib/base/wording";
import type { DecimalMark } from "@/lib/tables/numbers";
import type { Cell } from "@/lib/tables/sheet";
import type { Role } from "./column-roles";
import { findGrouping, isMissing, type Grouping } from "./known-values";
import { findLikelyCodes, isMissingCode } from "./missing-codes";

export interface ValueChoices {
  /** What a value means, by the value in lower case. "" is not stated. */
  recodes?: Map<string, string>;
  /** Keep values as written: none is queried, or treated as a missing-data code. */
  isKept?: boolean;
}

/** What the values of one column mean: their groups, their codes for "missing", and what the user has said of them. */
export class ColumnValues {
  readonly grouping: Grouping | undefined;
  readonly likelyCodes: Set<string>;

  constructor(
    private readonly role: Role,
    cells: Cell[],
    mark: DecimalMark | null,
    private readonly choices: ValueChoices = {},
  ) {
    this.grouping = findGrouping(role);
    this.likelyCodes = choices.isKept ? new Set() : findLikelyCodes(role, cells, mark);
  }

  private findRecode(cell: Cell): string | undefined {
    return this.choices.recodes?.get(String(cell).toLowerCase());
  }

  /** True for a value that counts as not stated although the user has not said so. */
  isTakenForCode(cell: Cell): boolean {
    const isLabel = this.role === "id" || this.role === "cohort" || this.role === "ignore";
    return !isLabel && !this.choices.isKept && isMissingCode(this.role, cell) && this.findRecode(cell) === undefined;
  }

  /** The value to read in place of `cell`. Undefined until the user has said what it means. */
  translate(cell: Cell): Cell | undefined {
    const [text, recode] = [String(cell), this.findRecode(cell)];
    // An empty cell would be read as a need of 0, so a missing need is marked explicitly.
    if (recode === "" || this.isTakenForCode(cell))
      return this.role === "resource" || this.role === "needs" ? "missing" : "";
    const meant = recode === undefined || recode.toLowerCase() === text.toLowerCase() ? cell : recode;
    if (!this.grouping) return recode === undefined && this.likelyCodes.has(text) ? undefined : meant;
    if (isMissing(meant)) return "";
    const isKept = this.grouping.otherwise !== null && meant === cell && (recode !== undefined || this.choices.isKept);
    return this.grouping.findGroup(String(meant)) ?? (isKept ? text : undefined);
  }

  /** Explains why `translate` returned undefined for this cell. */
  describeDoubt(cell: Cell): string {
    if (!this.grouping) return `“${cell}” looks like a code for “missing”. Say whether it is one, or a real value.`;
    const { noun, groups, otherwise } = this.grouping;
    const keep = otherwise ? ` If you keep it as written, it counts as ${otherwise}.` : "";
    return `“${this.findRecode(cell) ?? cell}” is not a known ${noun}. Say which it means: ${formatList(groups, "or")}.${keep}`;
  }
}
