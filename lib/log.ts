import pino, { type Logger } from "pino";
import QuickLRU from "quick-lru";
import { hideAddresses } from "@/lib/base/hide-addresses";
import { getErrorMessage } from "@/lib/base/input-error";
import { listCredentials } from "@/lib/models/provider-fault";
import type { Settings } from "./settings";

const QUIET_MS = 30_000;
const SHORTEST_SECRET = 4;

/** The values to redact from logs. A driver's error may repeat the address that it failed to reach. */
function listSecrets({ store, providers }: Settings): string[] {
  const addresses = [
    ...("url" in store ? [store.url] : []),
    ...providers.flatMap(({ baseUrl = "", proxies }) => [baseUrl, proxies.httpProxy, proxies.httpsProxy]),
  ];
  const parts = addresses.flatMap((address) => {
    const { host, hostname, password } = URL.canParse(address)
      ? new URL(address)
      : { host: "", hostname: "", password: "" };
    return [address, host, password, hostname];
  });
  return [...providers.flatMap(listCredentials), ...parts]
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}

/** Logs JSON Lines to standard error. With `plain`, for interactive commands, logs only the text of warnings. */
export function createLog(settings: Settings, { plain = false } = {}): Logger {
  const secrets = listSecrets(settings).map((secret) => JSON.stringify(secret).slice(1, -1));
  const write = (line: string): void => {
    const clean = secrets.reduce((text, secret) => text.replaceAll(secret, "[hidden]"), hideAddresses(line));
    process.stderr.write(plain ? `\n${(JSON.parse(clean) as { msg: string }).msg}\n` : clean);
  };
  return pino(
    {
      level: plain ? "warn" : settings.logLevel,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    { write },
  );
}

/** An outage fails every query alike, so a message that was just logged is not logged again. */
export function errorReporter(log: Logger): (error: unknown) => void {
  const recent = new QuickLRU<string, true>({ maxSize: 100, maxAge: QUIET_MS });
  return (error) => {
    const message = getErrorMessage(error).trim();
    if (recent.has(message)) return;
    recent.set(message, true);
    log.error({ stack: error instanceof Error ? error.stack : undefined }, message);
  };
}
