import type { Cell } from "@/lib/tables/sheet";
import type { Status } from "@/lib/triage/cohorts/cohort";

function keyOf(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_.\-–]/g, "");
}

/** Each value, with its other spellings. */
function spellings<Value extends string>(table: Record<Value, string>): (text: string) => Value | undefined {
  const entries = Object.entries(table) as [Value, string][];
  const values = new Map(
    entries.flatMap(([value, others]) =>
      [value, ...others.split(", ")].filter(Boolean).map((text) => [keyOf(text), value]),
    ),
  );
  return (text) => values.get(keyOf(text));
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

export const answerOf = spellings({ yes: "y, x, true, ✓, ✔, needed", no: "n, false, none, nil" });

export const GENDERS = ["female", "male", "non-binary", "other"] as const;

/** The care metric weighs any gender but male, so a word that is not listed is asked about and never guessed. */
export const genderOf = spellings({
  female: "f, w, woman, girl, fem",
  male: "m, man, boy",
  "non-binary": "nb, enby, x",
  other: "o",
  agender: "",
  genderqueer: "",
  genderfluid: "",
  intersex: "",
});

const bareStatusOf = spellings<Status>({
  refugee: "asylum seeker",
  low: "lower, poor",
  working: "",
  "lower-middle": "low middle",
  middle: "mid, medium",
  "upper-middle": "",
  upper: "",
  high: "",
});

export function statusOf(text: string): Status | undefined {
  return bareStatusOf(text.replace(/[ _-]?(class|income|ses)$/i, ""));
}

export const ethnicityOf = spellings({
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
});

export const citizenshipOf = spellings({
  citizen: "yes, y, true, us citizen, uk citizen",
  "non-citizen": "no, n, false",
  "permanent resident": "",
  "temporary visa": "",
  refugee: "",
  undocumented: "",
});
