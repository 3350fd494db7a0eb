import { z } from "zod";

export const ERROR_CODES = {
  400: "invalid_input",
  401: "unauthenticated",
  403: "forbidden",
  404: "not_found",
  405: "method_not_allowed",
  409: "conflict",
  413: "too_large",
  415: "unsupported_type",
  500: "internal",
} as const;

export type ErrorStatus = keyof typeof ERROR_CODES;

export const errorSchema = z.object({
  error: z.object({
    code: z.enum(Object.values(ERROR_CODES)),
    message: z.string(),
    faults: z.array(z.object({ field: z.string().describe("A dotted path, or empty"), message: z.string() })),
  }),
});
