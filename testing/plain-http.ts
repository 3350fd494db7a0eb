import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";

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

/** Follows no redirect, keeps no cookie, and sends any header, Host included. */
export async function ask(
  url: string,
  { body, method = body === undefined ? "GET" : "POST", headers }: Asked = {},
): Promise<Answer> {
  const request = http.request(url, { method, headers, agent: false });
  request.end(body === undefined || typeof body === "string" ? body : JSON.stringify(body));
  const [response] = (await once(request, "response")) as [http.IncomingMessage];
  const content = await text(response);
  return {
    status: response.statusCode,
    headers: response.headers,
    text: content,
    json: () => JSON.parse(content) as unknown,
  };
}
