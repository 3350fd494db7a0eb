export const JSON_FLAG = ["--json", "print one JSON value"] as const;

export type JsonOption = { json?: boolean };
