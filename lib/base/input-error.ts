export interface InputFault {
  /** A dotted path such as `first.model`; empty when the fault is in the whole input. */
  field: string;
  message: string;
}

/** `missing` names nothing that is stored, and `conflict` is at odds with what is. The API tells them apart. */
export type InputErrorKind = "invalid" | "missing" | "conflict";

/** Something the user gave is wrong. The form shows it beside the field, and the command exits with status 2. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    readonly faults: InputFault[],
    readonly kind: InputErrorKind = "invalid",
  ) {
    super(faults.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join("\n"));
  }

  static at(field: string, message: string, kind?: InputErrorKind): InputError {
    return new InputError([{ field, message }], kind);
  }
}

/** Next evaluates a module more than once, so `instanceof` cannot be trusted for our own classes. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
