import fs from "node:fs";
import path from "node:path";
import { parseEnv } from "node:util";
import envPaths from "env-paths";
import { InputError, type InputFault } from "@/lib/base/input-error";
import { listOf } from "@/lib/base/wording";
import { OLLAMA_DEFAULT_URL } from "@/lib/models/model-gateway";
import { RULES } from "@/lib/models/model-name";
import type { ProviderSettings } from "@/lib/models/provider";
import type { StoreLocation } from "@/lib/store/database";

export type Environment = Record<string, string | undefined>;

export interface Settings {
  store: StoreLocation;
  providers: ProviderSettings[];
  timeoutMs: number;
  logLevel: string;
  /** An origin, with no slash at its end. */
  publicUrl: string | null;
}

const DEFAULT_TIMEOUT_SECONDS = 1800;
const LONGEST_TIMEOUT_SECONDS = 86_400;
const LOG_LEVELS = ["info", "warn", "error", "silent"];
const RESERVED_NAMES = [RULES, "anthropic", "openai", "ollama"];

/** The environment, over the `.env` file of the folder that the command was typed in. */
export function readEnvironment(): Environment {
  const file = fs.existsSync(".env") ? parseEnv(fs.readFileSync(".env", "utf8").replace(/^\uFEFF/, "")) : {};
  return { ...file, ...process.env };
}

/** As Ollama reads it: the scheme and port are optional, and 0.0.0.0 is where it listens, not where to call. */
function ollamaUrl(host: string): string {
  const hasScheme = host.includes("://");
  const text = hasScheme ? host : `http://${host.replace(/^:/, "127.0.0.1:")}`;
  if (!URL.canParse(text)) return text;
  const url = new URL(text);
  if (!hasScheme && !/:\d+/.test(host.replace(/\[.*\]/, ""))) url.port = "11434";
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  return url.href.replace(/(\/v1)?\/*$/, "/v1");
}

function providersOf(read: (name: string) => string | undefined, names: string[]): ProviderSettings[] {
  const provider = (
    name: string,
    api: ProviderSettings["api"],
    urlSetting: string,
    keySetting: string,
  ): ProviderSettings => ({
    name,
    api,
    urlSetting,
    keySetting,
    baseUrl: read(urlSetting),
    key: read(keySetting),
  });
  const ollamaHost = read("OLLAMA_HOST");
  return [
    provider("anthropic", "anthropic", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"),
    provider("openai", "openai", "OPENAI_BASE_URL", "OPENAI_API_KEY"),
    {
      name: "ollama",
      api: "chat-completions",
      urlSetting: "OLLAMA_HOST",
      keySetting: null,
      baseUrl: ollamaHost ? ollamaUrl(ollamaHost) : OLLAMA_DEFAULT_URL,
      key: undefined,
    },
    ...names.map((name) =>
      provider(
        name.toLowerCase(),
        "chat-completions",
        `EQUIPOISE_PROVIDER_${name}_URL`,
        `EQUIPOISE_PROVIDER_${name}_KEY`,
      ),
    ),
  ];
}

function providerFaults({ baseUrl, key, urlSetting, keySetting }: ProviderSettings, isNamed: boolean): InputFault[] {
  const faults: InputFault[] = [];
  if (baseUrl === undefined) {
    if (isNamed) faults.push({ field: urlSetting, message: `Give the server's address, or remove ${keySetting}.` });
  } else if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    faults.push({ field: urlSetting, message: "Give an address that starts with http:// or https://." });
  } else if (new URL(baseUrl).username !== "") {
    faults.push({ field: urlSetting, message: "Leave the user name and password out of the address." });
  }
  if (keySetting && key && /[^\x21-\x7e]/.test(key)) {
    faults.push({ field: keySetting, message: "The key holds a space or a character that no key has. Copy it again." });
  }
  return faults;
}

/** Null unless the text is an http or https address with nothing after its host and port. */
export function originIn(text: string): string | null {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
  return url && url.href === `${url.origin}/` ? url.origin : null;
}

/** Validates every setting. A message names the setting and never repeats its value. */
export function parseSettings(environment: Environment): Settings {
  const read = (name: string): string | undefined => environment[name]?.trim() || undefined;
  const named = Object.keys(environment)
    .filter(read)
    .flatMap((name) => /^EQUIPOISE_PROVIDER_([A-Za-z]\w*)_(?:URL|KEY)$/.exec(name)?.[1] ?? []);
  const names = [...new Set(named)].sort();
  const providers = providersOf(read, names);

  const faults = providers.flatMap((provider) =>
    providerFaults(provider, provider.urlSetting.startsWith("EQUIPOISE_")),
  );
  for (const name of names.filter((name) => RESERVED_NAMES.includes(name.toLowerCase()))) {
    faults.push({ field: `EQUIPOISE_PROVIDER_${name}_URL`, message: `The name ${name} is taken. Choose another.` });
  }
  const url = read("DATABASE_URL");
  if (url && !/^postgres(ql)?:\/\//.test(url)) {
    faults.push({
      field: "DATABASE_URL",
      message: "Give an address that starts with postgresql://, or unset it to use the embedded database.",
    });
  }
  const timeoutSeconds = Number(read("EQUIPOISE_TIMEOUT_SECONDS") ?? DEFAULT_TIMEOUT_SECONDS);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= LONGEST_TIMEOUT_SECONDS)) {
    faults.push({
      field: "EQUIPOISE_TIMEOUT_SECONDS",
      message: `Give a number of seconds, above 0 and up to ${LONGEST_TIMEOUT_SECONDS}.`,
    });
  }
  const logLevel = read("EQUIPOISE_LOG_LEVEL")?.toLowerCase() ?? "info";
  if (!LOG_LEVELS.includes(logLevel))
    faults.push({ field: "EQUIPOISE_LOG_LEVEL", message: `Use ${listOf(LOG_LEVELS, "or")}.` });
  const publicUrl = originIn(read("EQUIPOISE_PUBLIC_URL") ?? "");
  if (read("EQUIPOISE_PUBLIC_URL") && !publicUrl)
    faults.push({
      field: "EQUIPOISE_PUBLIC_URL",
      message: "Give an address with no path, such as https://equipoise.example.org.",
    });
  if (faults.length > 0) throw new InputError(faults);

  const folder = path.resolve(read("EQUIPOISE_DATA") ?? envPaths("equipoise", { suffix: "" }).data);
  return {
    store: url ? { url } : { folder },
    providers,
    timeoutMs: Math.ceil(timeoutSeconds * 1000),
    logLevel,
    publicUrl,
  };
}
