import { Agent, interceptors, request } from "undici";

const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 }).compose(
  interceptors.redirect({ maxRedirections: 5 }),
);

/** A response whose body has already arrived. */
class ReadResponse extends Response {
  constructor(
    private readonly content: string,
    init: ResponseInit,
  ) {
    super(null, init);
  }

  override readonly text = (): Promise<string> => Promise.resolve(this.content);
  override readonly json = (): Promise<unknown> => this.text().then(JSON.parse);
}

/**
 * All that the SDKs need of `fetch` when nothing is streamed. Node's own gives up after five silent minutes, which a
 * slow local model outlasts, and its streams take more processor time than the rest of a call. Callers set the limit.
 */
export const plainFetch = (async (url: string | URL, { method, headers, body, signal }: RequestInit = {}) => {
  const response = await request(url, {
    dispatcher,
    method: method ?? "GET",
    headers: Object.fromEntries(headers instanceof Headers ? headers : new Headers(headers)),
    body: body as string | undefined,
    signal,
  });
  const received = Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new ReadResponse(await response.body.text(), { status: response.statusCode, headers: received });
}) as typeof fetch;
