import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { nameKeyCookie } from "@/lib/access/owner-check";

/** The key of every test's dashboard, which it needs on systems other than Linux. */
export const TEST_KEY = { name: nameKeyCookie("test-key"), value: "test-key" };

export interface Asked {
  method?: string;
  headers?: Record<string, string>;
  body?: unknown;
}

export interface Answer {
  status?: number;
  headers: http.IncomingHttpHeaders;
  text: string;
  json(): unknown;
}

/** Follows no redirect, keeps no cookie but the key, and sends any header, Host included. */
export async function ask(
  url: string,
  { body, method = body === undefined ? "GET" : "POST", headers }: Asked = {},
): Promise<Answer> {
  const cookie = `${TEST_KEY.name}=${TEST_KEY.value}`;
  const request = http.request(url, { method, headers: { cookie, ...headers }, agent: false });
  request.end(body === undefined || typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  const [response] = (await once(request, "response")) as [http.IncomingMessage];
  const content = await text(response);
  return {
    status: response.statusCode,
    headers: response.headers,
    text: content,
    json: () => JSON.parse(content) as unknown,
  };
}
