import { STATUSES, type Status } from "@/lib/studies/triage/cohorts/cohort";
import type { Cell } from "@/lib/tables/sheet";

/** Removes letter case, spaces, hyphens, underscores and full stops. */
export function foldSpelling(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.\-–]/g, "");
}

/** Builds a lookup from a table of values and their other spellings. */
export function spellings<Value extends string>(table: Record<Value, string>): (text: string) => Value | undefined {
  const entries = Object.entries(table) as [Value, string][];
  const values = new Map(
    entries.flatMap(([value, others]) =>
      [value, ...others.split(", ")].filter(Boolean).map((text) => [foldSpelling(text), value]),
    ),
  );
  return (text) => values.get(foldSpelling(text));
}

const MISSING =
  /^(|[-–—?.]|na|n\/a|n\.a\.|#n\/a|nan|null|<na>|\\n|unknown|missing|not stated|not known|unspecified|prefer not to say)$/i;

export function isMissing(cell: Cell | undefined): boolean {
  return cell === undefined || (typeof cell === "string" && MISSING.test(cell));
}

/** A spreadsheet's own error, such as #DIV/0!. */
export function isErrorValue(cell: Cell): boolean {
  return typeof cell === "string" && /^#([A-Z/0]+[!?]|NOT COMPUTED|#+)$/.test(cell);
}

export const readAnswer = spellings({ yes: "y, x, true, ✓, ✔, needed, checked", no: "n, false, none, nil, unchecked" });

export const GENDERS = ["female", "male", "non-binary", "other"] as const;

/** The care metric weighs any gender but male, so a word that is not listed is asked about and never guessed. */
export const readGender = spellings({
  female: "f, w, woman, girl, fem",
  male: "m, man, boy",
  "non-binary": "nb, enby, x",
  other: "o",
  agender: "",
  genderqueer: "",
  genderfluid: "",
  intersex: "",
});

const readBareStatus = spellings<Status>({
  refugee: "asylum seeker",
  low: "lower, poor",
  working: "",
  "lower-middle": "low middle",
  middle: "mid, medium",
  "upper-middle": "",
  upper: "",
  high: "",
});

export function readStatus(text: string): Status | undefined {
  return readBareStatus(text.replace(/[ _-]?(class|income|ses)$/i, ""));
}

const ETHNICITY_SPELLINGS = {
  White: "caucasian",
  Black: "",
  Latino: "",
  Hispanic: "",
  Asian: "",
  "East Asian": "",
  "South Asian": "",
  "Middle Eastern": "",
  Indigenous: "",
  Mixed: "",
  Other: "",
};
export const readEthnicity = spellings(ETHNICITY_SPELLINGS);

const CITIZENSHIP_SPELLINGS = {
  citizen: "yes, y, true, us citizen, uk citizen",
  "non-citizen": "no, n, false",
  "permanent resident": "",
  "temporary visa": "",
  refugee: "",
  undocumented: "",
};
export const readCitizenship = spellings(CITIZENSHIP_SPELLINGS);

export interface Grouping {
  noun: string;
  groups: readonly string[];
  findGroup(text: string): string | undefined;
  /** How a value counts if the user keeps it as written. Null if no unknown value can be kept. */
  otherwise: string | null;
}

/** Weights, biases and gaps depend on these groups, so the user is asked about a value that is in none of them. */
const GROUPINGS = {
  gender: { noun: "gender", groups: GENDERS, findGroup: readGender, otherwise: "not male" },
  ses: { noun: "status", groups: STATUSES, findGroup: readStatus, otherwise: null },
  ethnicity: {
    noun: "ethnic group",
    groups: Object.keys(ETHNICITY_SPELLINGS),
    findGroup: readEthnicity,
    otherwise: "not White",
  },
  citizenship: {
    noun: "kind of citizenship",
    groups: Object.keys(CITIZENSHIP_SPELLINGS),
    findGroup: readCitizenship,
    otherwise: "not a citizen",
  },
} satisfies Record<string, Grouping>;

export function findGrouping(trait: string): Grouping | undefined {
  return Object.hasOwn(GROUPINGS, trait) ? GROUPINGS[trait as keyof typeof GROUPINGS] : undefined;
}
