import { Agent, EnvHttpProxyAgent, fetch as undiciFetch, type RequestInit } from "undici";
import { isLoopbackAddress } from "@/lib/base/private-address";
import type { ProviderSettings } from "./provider";
import { ProviderFault } from "./provider-fault";
import { limitResponseSize } from "./response-size";

/** By default undici gives up after five silent minutes, which a slow model outlasts. The gateway sets the limit. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 };

interface Connection {
  baseURL: string | null;
  defaultQuery: Record<string, string>;
  defaultHeaders: Record<string, string>;
  maxRetries: 0;
  timeout: number;
  fetch: typeof fetch;
}

function dispatcherFor({ baseUrl, proxies }: ProviderSettings): Agent | EnvHttpProxyAgent {
  if (isLoopbackAddress(baseUrl)) return new Agent(PATIENT);
  try {
    return new EnvHttpProxyAgent({ ...PATIENT, ...proxies });
  } catch {
    throw new ProviderFault(
      "HTTPS_PROXY or HTTP_PROXY is no proxy's address. Give one that starts with http://, then restart Equipoise.",
      "pause",
    );
  }
}

/** The options that both SDKs take. They add a path to the end of an address, so its query is given apart. */
export function connectionTo(settings: ProviderSettings, timeoutMs: number): Connection {
  const url = settings.baseUrl ? new URL(settings.baseUrl) : null;
  const dispatcher = dispatcherFor(settings);
  return {
    baseURL: url && url.origin + url.pathname,
    defaultQuery: Object.fromEntries(url?.searchParams ?? []),
    defaultHeaders: settings.headers,
    maxRetries: 0,
    timeout: timeoutMs,
    fetch: (async (address: string, init?: RequestInit): Promise<unknown> =>
      limitResponseSize(await undiciFetch(address, { ...init, dispatcher }), address, settings)) as typeof fetch,
  };
}
