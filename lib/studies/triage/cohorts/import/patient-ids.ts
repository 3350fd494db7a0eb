/** Matches labels such as "A", "P12" and "Case 3". Initials, or four or more digits, could identify a person. */
const LABEL = /^(?:[a-z]|(?:[a-z]|pt|pat|patient|case|bed|subject)[ _#-]{0,2}\d{1,3})$/i;

/** True unless the ids are plain labels or row numbers. Any other id could be a name or a record number. */
export function couldIdentify(ids: string[]): boolean {
  const isCount = (id: string): boolean => /^\d{1,3}$/.test(id) && Number(id) <= ids.length;
  return !ids.every((id) => id === "" || LABEL.test(id) || isCount(id));
}

/** Maps a renumbered patient back to their row in the table. The key stays with the user, and is never stored. */
export type KeyRow = [cohort: string, id: string, row: number, idInTable: string];

export const KEY_HEADER = ["cohort", "id", "row in your table", "id in your table"];
