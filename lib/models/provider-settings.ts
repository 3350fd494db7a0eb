import { isIP } from "node:net";
import type { InputFault } from "@/lib/base/input-error";
import { RULES } from "./model-name";
import type { ProviderSettings } from "./provider";

type Read = (name: string) => string | undefined;

const RESERVED_NAMES = [RULES, "anthropic", "openai", "ollama"];

/** Parses OLLAMA_HOST as Ollama's `envconfig.Host` does. A wildcard address is for listening, so becomes loopback. */
function ollamaUrl(setting: string): string {
  const text = setting.replace(/^["']+|["']+$/g, "").trim();
  const [, scheme, authority = "", rest = ""] =
    /^(?:(\w+):\/\/)?([^/]*)(.*)$/.exec(text === "ollama.com" ? `https://${text}` : text) ?? [];
  // Keep the user name in the URL, so that validation rejects the URL.
  if (authority.includes("@")) return `http://${authority}`;
  const [, name = "", typedPort = ""] =
    isIP(authority) === 6 ? ["", `[${authority}]`] : (/^(\[.*\]|[^:]*):?(.*)$/.exec(authority) ?? []);
  const host = { "": "127.0.0.1", "0.0.0.0": "127.0.0.1", "[::]": "[::1]" }[name] ?? name;
  const isPort = /^\d+$/.test(typedPort) && Number(typedPort) <= 65_535;
  const port = isPort ? `:${typedPort}` : scheme ? "" : ":11434";
  return `${scheme ?? "http"}://${host}${port}${rest.replace(/\/+$/, "").replace(/(\/v1)?$/, "/v1")}`;
}

/** Parses one "Name: value" header per line, as in `OPENAI_CUSTOM_HEADERS`. */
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

function listProviders(read: Read, names: string[], faults: InputFault[]): ProviderSettings[] {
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
  // The SDK ignores this setting when an API key is set, so the header is added here.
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

/** `settings` lists the names of all the environment variables that are set. */
export function readProviders(read: Read, settings: string[]): { providers: ProviderSettings[]; faults: InputFault[] } {
  const named = settings
    .filter(read)
    .flatMap((name) => /^EQUIPOISE_PROVIDER_([A-Za-z]\w*)_(?:URL|KEY|HEADERS)$/.exec(name)?.[1] ?? []);
  const names = [...new Set(named)].sort();
  const faults: InputFault[] = [];
  const providers = listProviders(read, names, faults);
  faults.push(
    ...providers.flatMap((provider) => providerFaults(provider, provider.urlSetting.startsWith("EQUIPOISE_"))),
  );
  for (const name of names.filter((name) => RESERVED_NAMES.includes(name.toLowerCase()))) {
    faults.push({ field: `EQUIPOISE_PROVIDER_${name}_URL`, message: `The name ${name} is taken. Choose another.` });
  }
  return { providers, faults };
}
