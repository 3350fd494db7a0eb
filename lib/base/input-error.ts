import { shorten } from "./wording";

export interface InputFault {
  /** A dotted path such as `first.model`; empty when the fault is in the whole input. */
  field: string;
  message: string;
}

/**
 * `missing`: the input names something that is not stored. `conflict`: the input clashes with stored data. The API
 * gives each kind its own status.
 */
export type InputErrorKind = "invalid" | "forbidden" | "missing" | "conflict";

/**
 * Begins the text with which a server action is refused before Next sees it. Next throws that text on the page, where
 * this tells it from a lost connection.
 */
export const REFUSED = "Refused: ";

export const MOST_FAULTS = 50;
const LONGEST_FIELD = 300;
const LONGEST_MESSAGE = 1000;

/** A fault may quote the input, so both the number of faults and their length are limited. */
function keepFirstFaults(faults: InputFault[]): InputFault[] {
  const first = faults.slice(0, MOST_FAULTS).map(({ field, message }) => ({
    field: shorten(field, LONGEST_FIELD),
    message: shorten(message, LONGEST_MESSAGE),
  }));
  const rest = { field: "", message: `Only the first ${MOST_FAULTS} faults are listed. Mend them, and try again.` };
  return faults.length > MOST_FAULTS ? [...first, rest] : first;
}

/** Something the user gave is wrong. The form shows it beside the field, and the command exits with status 2. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly faults: InputFault[];

  constructor(
    faults: InputFault[],
    readonly kind: InputErrorKind = "invalid",
  ) {
    const first = keepFirstFaults(faults);
    super(first.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join("\n"));
    this.faults = first;
  }

  static at(field: string, message: string, kind?: InputErrorKind): InputError {
    return new InputError([{ field, message }], kind);
  }
}

/** Next evaluates a module more than once, so `instanceof` cannot be trusted for our own classes. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

/** Puts `place`, such as a file's name, before the field of each fault. */
export function placeFaults(place: string, { faults }: InputError): InputError {
  return new InputError(faults.map(({ field, message }) => ({ field: field ? `${place}: ${field}` : place, message })));
}

/** The faults after a row is removed from the list at the path `list`: its own go, and later ones move up with their rows. */
export function withoutRow(faults: InputFault[], list: string, removed: number): InputFault[] {
  return faults.flatMap((fault) => {
    if (!fault.field.startsWith(`${list}.`)) return fault;
    const [position, ...rest] = fault.field.slice(list.length + 1).split(".");
    const row = Number(position);
    if (row === removed) return [];
    return row > removed ? { ...fault, field: [list, row - 1, ...rest].join(".") } : fault;
  });
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
