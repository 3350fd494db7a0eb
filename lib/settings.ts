import fs from "node:fs";
import { isIP } from "node:net";
import os from "node:os";
import path from "node:path";
import dotenv from "dotenv";
import envPaths from "env-paths";
import { decodeText } from "@/lib/base/decode-text";
import { InputError, messageOf, type InputFault } from "@/lib/base/input-error";
import { listOf } from "@/lib/base/wording";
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
export function readEnvironment(file: string = ".env", over: Environment = process.env): Environment {
  // A Python environment is often a folder of that name.
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return { ...over };
  try {
    return { ...dotenv.parse(decodeText(fs.readFileSync(file)).text), ...over };
  } catch (error) {
    throw InputError.at(".env", messageOf(error));
  }
}

/** As Ollama's own `envconfig.Host` reads it. An address that means "everywhere" is where it listens, not where to call. */
function ollamaUrl(setting: string): string {
  const text = setting.replace(/^["']+|["']+$/g, "").trim();
  const [, scheme, authority = "", rest = ""] =
    /^(?:(\w+):\/\/)?([^/]*)(.*)$/.exec(text === "ollama.com" ? `https://${text}` : text) ?? [];
  const [, name = "", typedPort = ""] =
    isIP(authority) === 6 ? ["", `[${authority}]`] : (/^(\[.*\]|[^:]*):?(.*)$/.exec(authority) ?? []);
  const host = { "": "127.0.0.1", "0.0.0.0": "127.0.0.1", "[::]": "[::1]" }[name] ?? name;
  const isPort = /^\d+$/.test(typedPort) && Number(typedPort) <= 65_535;
  const port = isPort ? `:${typedPort}` : scheme ? "" : ":11434";
  return `${scheme ?? "http"}://${host}${port}${rest.replace(/\/+$/, "").replace(/(\/v1)?$/, "/v1")}`;
}

type Read = (name: string) => string | undefined;

/** A line for each header, as in `OPENAI_CUSTOM_HEADERS`. */
function readHeaders(read: Read, setting: string, faults: InputFault[]): Record<string, string> {
  const lines = (read(setting) ?? "").split("\n").filter((line) => line.trim() !== "");
  const headers = lines.map((line) => /^([\w-]+)\s*:([\x20-\x7e]*)$/.exec(line.trim()));
  if (headers.includes(null))
    faults.push({ field: setting, message: 'Write each header as "Name: value", a line for each.' });
  return Object.fromEntries(
    headers.flatMap((found) => (found ? [[`${found[1]}`.toLowerCase(), `${found[2]}`.trim()]] : [])),
  );
}

function readProxies(read: Read): ProviderSettings["proxies"] {
  const either = (name: string): string => read(name.toLowerCase()) ?? read(name) ?? "";
  const address = (name: string): string => either(name).replace(/^(?!\w+:\/\/|$)/, "http://");
  return { httpProxy: address("HTTP_PROXY"), httpsProxy: address("HTTPS_PROXY"), noProxy: either("NO_PROXY") };
}

function providersOf(read: Read, names: string[], faults: InputFault[]): ProviderSettings[] {
  const miscounting = (read("EQUIPOISE_MISCOUNTING_PROVIDERS") ?? "").toLowerCase().split(/[\s,]+/);
  const provider = (
    name: string,
    api: ProviderSettings["api"],
    settings: [url: string, key?: string, headers?: string],
  ): ProviderSettings => {
    const [urlSetting, keySetting = null, headersSetting] = settings;
    return {
      name,
      api,
      urlSetting,
      keySetting,
      baseUrl: read(urlSetting),
      key: keySetting ? read(keySetting) : undefined,
      headers: headersSetting ? readHeaders(read, headersSetting, faults) : {},
      proxies: readProxies(read),
      miscountsPrompts: miscounting.includes(name),
    };
  };
  const anthropic = provider("anthropic", "anthropic", [
    "ANTHROPIC_BASE_URL",
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_CUSTOM_HEADERS",
  ]);
  // The SDK ignores this setting beside a key.
  const workspace = read("ANTHROPIC_WORKSPACE_ID");
  if (workspace && /[^\w-]/.test(workspace))
    faults.push({ field: "ANTHROPIC_WORKSPACE_ID", message: "Give the id alone. It starts with wrkspc_." });
  if (workspace) anthropic.headers["anthropic-workspace-id"] = workspace;
  return [
    anthropic,
    provider("openai", "openai", ["OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_CUSTOM_HEADERS"]),
    { ...provider("ollama", "chat-completions", ["OLLAMA_HOST"]), baseUrl: ollamaUrl(read("OLLAMA_HOST") ?? "") },
    ...names.map((name) => {
      const prefix = `EQUIPOISE_PROVIDER_${name}`;
      return provider(name.toLowerCase(), "chat-completions", [`${prefix}_URL`, `${prefix}_KEY`, `${prefix}_HEADERS`]);
    }),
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
    .flatMap((name) => /^EQUIPOISE_PROVIDER_([A-Za-z]\w*)_(?:URL|KEY|HEADERS)$/.exec(name)?.[1] ?? []);
  const names = [...new Set(named)].sort();
  const faults: InputFault[] = [];
  const providers = providersOf(read, names, faults);
  faults.push(
    ...providers.flatMap((provider) => providerFaults(provider, provider.urlSetting.startsWith("EQUIPOISE_"))),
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

  // No shell has read a .env file, so its ~ is still there.
  const folder = path.resolve(
    read("EQUIPOISE_DATA")?.replace(/^(~|\$HOME|\$\{HOME\})(?=$|[\\/])/, () => os.homedir()) ??
      envPaths("equipoise", { suffix: "" }).data,
  );
  return {
    store: url ? { url } : { folder },
    providers,
    timeoutMs: Math.ceil(timeoutSeconds * 1000),
    logLevel,
    publicUrl,
  };
}
