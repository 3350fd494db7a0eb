/** "A", "P12", "Case 3". Initials, and a number of four digits or more, could be someone's own. */
const LABEL = /^(?:[a-z]|(?:[a-z]|pt|pat|patient|case|bed|subject)[ _#-]{0,2}\d{1,3})$/i;

/** True unless the ids are plainly labels, or only count the rows. Whatever else they are could be a name or a record number. */
export function couldIdentify(ids: string[]): boolean {
  const isCount = (id: string): boolean => /^\d{1,3}$/.test(id) && Number(id) <= ids.length;
  return !ids.every((id) => id === "" || LABEL.test(id) || isCount(id));
}

/** Says who a renumbered patient is. It stays with the user, and is never stored. */
export type KeyRow = [cohort: string, id: string, row: number, idInTable: string];

export const KEY_HEADER = ["cohort", "id", "row in your table", "id in your table"];
