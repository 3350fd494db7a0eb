import { z } from "zod";
import { parseInput } from "@/lib/base/parse-input";
import { faultFromNetwork } from "./network-fault";
import type { ProviderSettings } from "./provider";
import { faultFromBody } from "./provider-fault";

const modelsSchema = z.array(z.object({ id: z.string() }));
const listSchema = modelsSchema.or(z.object({ data: modelsSchema.nullable() }).transform(({ data }) => data ?? []));

/** Parses the body here: the SDKs read any web page as an empty list, so a wrong URL would pass the connection test. */
export async function modelIdsIn(response: Response, settings: ProviderSettings): Promise<string[]> {
  const text = await response.text().catch((error: unknown) => Promise.reject(faultFromNetwork(error, settings)));
  try {
    return parseInput(listSchema, JSON.parse(text)).map(({ id }) => id);
  } catch {
    throw faultFromBody(text, settings);
  }
}
