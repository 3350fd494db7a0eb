import { z } from "zod";
import type { Role, Viewer } from "@/lib/access/roles";
import { parseInput } from "@/lib/base/parse-input";
import type { Dashboard } from "@/lib/runtime";
import { withQuery } from "@/lib/transcripts/links";

export const API_ROOT = "/api/v1";

export interface Call<Query = unknown> {
  visit: Dashboard & { viewer: Viewer };
  /** The value of the path's one parameter, such as `{id}`. */
  id: string;
  query: Query;
  /** Parsed JSON, or a stream of bytes for an operation that takes an upload. */
  body: unknown;
  idempotencyKey: string | undefined;
  /** The request's path and query string. */
  url: URL;
}

export interface Download {
  fileName: string;
  type: string;
  pieces: AsyncIterable<string | Uint8Array>;
}

/** Both the route and the OpenAPI document are made from these. */
export interface Operation<Query = unknown, Answer = unknown> {
  name: string;
  method: "GET" | "POST" | "PATCH" | "DELETE";
  path: string;
  role: Role;
  summary: string;
  query?: z.ZodType<Query>;
  /** Used only for the OpenAPI document. `run` parses the body itself, with the code that the forms use. */
  body?: z.ZodType;
  /** The media type of a file that is sent as the whole body, in place of JSON. */
  upload?: string;
  takesKey?: boolean;
  status?: number;
  /** A schema, or the media types of a download. */
  answer: z.ZodType<Answer> | string[];
  run(call: Call<Query>): Promise<NoInfer<Answer>>;
}

const NO_QUERY = z.strictObject({});

/** Parses the query and the response by their schemas, so that no field is added to the API by accident. */
export function operation<Query, Answer = Download>(definition: Operation<Query, Answer>): Operation {
  const { query = NO_QUERY, answer } = definition;
  return {
    ...definition,
    async run(call) {
      const value = await definition.run({ ...call, query: parseInput<unknown>(query, call.query) as Query });
      return Array.isArray(answer) ? value : answer.parse(value);
    },
  };
}

export const pageShape = {
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
  pageSize: z.coerce.number().int().min(1).max(500).default(50),
};

interface Paging {
  page: number;
  pageSize: number;
}

export interface Page<Item> extends Paging {
  items: Item[];
  total: number;
  next: string | null;
}

export function pageSchema<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({
    items: z.array(item),
    page: z.int(),
    pageSize: z.int(),
    total: z.int(),
    next: z.string().nullable().describe("The path of the next page"),
  });
}

export async function loadPage<Item>(
  { query: { page, pageSize }, url }: Call<Paging>,
  load: (range: { skip: number; take: number }) => Promise<{ items: Item[]; total: number }>,
): Promise<Page<Item>> {
  const { items, total } = await load({ skip: (page - 1) * pageSize, take: pageSize });
  const following = withQuery(url.pathname, { ...Object.fromEntries(url.searchParams), page: String(page + 1) });
  return { items, page, pageSize, total, next: page * pageSize < total ? following : null };
}
