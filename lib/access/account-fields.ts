import { z } from "zod";
import { storableText } from "@/lib/base/storable";

export const SHORTEST_PASSWORD = 12;
export const LONGEST_PASSWORD = 128;

export function lineSchema(whenEmpty: string): z.ZodString {
  return z
    .string()
    .overwrite((text) => storableText(text).replace(/\s+/g, " ").trim())
    .min(1, whenEmpty)
    .max(80);
}

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .pipe(z.email("Give an email address, such as name@example.org."));

export const passwordSchema = z
  .string()
  .min(SHORTEST_PASSWORD, `Give at least ${SHORTEST_PASSWORD} characters. A few unrelated words make a good password.`)
  .max(LONGEST_PASSWORD);

export const newAccountSchema = z.object({
  name: lineSchema("Give the name that your batches and notes will carry."),
  email: emailSchema,
  password: passwordSchema,
});
