import { isLoopbackAddress } from "@/lib/base/private-address";
import type { ProviderSettings } from "./provider";
import { isProviderFault, ProviderFault, type Remedy } from "./provider-fault";

/** Faults in which no request reached the model, so nothing is charged. `sign` matches a cause's code or message. */
const UNREACHED: [sign: RegExp, remedy: Remedy, advice: (urlSetting: string) => string][] = [
  [/CERT_ALTNAME/, "pause", (setting) => `Its certificate is for another name. Check ${setting}.`],
  [
    /CERT_HAS_EXPIRED|CERT_NOT_YET/,
    "pause",
    () => "Its certificate is out of date, or this computer's clock is wrong.",
  ],
  [
    /CERT|UNABLE_TO_VERIFY/,
    "pause",
    () =>
      "Its certificate is not trusted. If your organisation has an authority of its own, start Equipoise with NODE_EXTRA_CA_CERTS naming that file.",
  ],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH/, "pause", (setting) => `It does not speak TLS. Start ${setting} with http://.`],
  [/Proxy response \(40[137]\)/, "pause", () => "The proxy refused. Check the user name and password in HTTPS_PROXY."],
  [/Proxy response/, "retry", (setting) => `The proxy could not connect to it. Check ${setting}.`],
  [/bad port/, "pause", (setting) => `The port in ${setting} is one that web clients block. Serve it on another.`],
  [/ENOTFOUND|EAI_AGAIN/, "retry", (setting) => `Its name was not found. Check ${setting} and the network.`],
  [/ECONNREFUSED/, "retry", (setting) => `Check that it is running, and check ${setting}.`],
  [
    /CONNECT_TIMEOUT|APIConnectionTimeoutError|E(HOST|NET)UNREACH/,
    "retry",
    (setting) => `No connection was made. Check ${setting}, and set HTTPS_PROXY if this network needs a proxy.`,
  ],
];

function collectSigns(error: unknown): string {
  if (!(error instanceof Error)) return "";
  const { code = "" } = error as { code?: string };
  return `${error.constructor.name} ${code} ${error.message} ${collectSigns(error.cause)}`;
}

/** For a request that got no complete response. The error's own message may hold an address, so it is not passed on. */
export function faultFromNetwork(error: unknown, settings: ProviderSettings): ProviderFault {
  // `limitResponseSize` throws its fault inside an SDK, which may wrap it in another error.
  const own = [error, (error as Error | undefined)?.cause].find(isProviderFault);
  if (own) return own;
  const { name, urlSetting, baseUrl, proxies } = settings;
  const signs = collectSigns(error);
  const known = UNREACHED.find(([sign]) => sign.test(signs));
  if (!known) {
    const message = `The connection to ${name} broke before its reply was whole. Check that it is running, and check ${urlSetting}.`;
    return new ProviderFault(message, "retry", { cost: "unknown" });
  }
  const [, remedy, advice] = known;
  const mayBeProxy = (proxies.httpProxy || proxies.httpsProxy) && !isLoopbackAddress(baseUrl) && remedy === "retry";
  const proxy = mayBeProxy ? " A proxy is set, so check HTTPS_PROXY, HTTP_PROXY and NO_PROXY too." : "";
  return new ProviderFault(`${name} could not be reached. ${advice(urlSetting)}${proxy}`, remedy);
}
