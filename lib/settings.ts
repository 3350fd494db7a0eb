import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import dotenv from "dotenv";
import envPaths from "env-paths";
import { decodeText } from "@/lib/base/decode-text";
import { getErrorMessage, InputError } from "@/lib/base/input-error";
import { formatList } from "@/lib/base/wording";
import type { ProviderSettings } from "@/lib/models/provider";
import { readProviders } from "@/lib/models/provider-settings";
import type { StoreLocation } from "@/lib/store/database";

export type Environment = Record<string, string | undefined>;

export interface Settings {
  store: StoreLocation;
  /** Holds the embedded database, and the dashboard's key where it needs one. */
  dataFolder: string;
  providers: ProviderSettings[];
  timeoutMs: number;
  logLevel: string;
  /** An origin, with no slash at its end. */
  publicUrl: string | null;
}

const DEFAULT_TIMEOUT_SECONDS = 1800;
const LONGEST_TIMEOUT_SECONDS = 86_400;
const LOG_LEVELS = ["info", "warn", "error", "silent"];

/** Reads the `.env` file in the working directory. Environment variables override the file. */
export function readEnvironment(file: string = ".env", over: Environment = process.env): Environment {
  // A Python virtual environment is often a folder named .env.
  if (fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? true) return { ...over };
  try {
    return { ...dotenv.parse(decodeText(fs.readFileSync(file)).text), ...over };
  } catch (error) {
    throw InputError.at(".env", getErrorMessage(error));
  }
}

/** Null unless the text is an http or https address with nothing after its host and port. */
export function originIn(text: string): string | null {
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
  return url && url.href === `${url.origin}/` ? url.origin : null;
}

/** Validates every setting. A message names the setting and never repeats its value. */
export function parseSettings(environment: Environment): Settings {
  const read = (name: string): string | undefined => environment[name]?.trim() || undefined;
  const { providers, faults } = readProviders(read, Object.keys(environment));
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
    faults.push({ field: "EQUIPOISE_LOG_LEVEL", message: `Use ${formatList(LOG_LEVELS, "or")}.` });
  const publicUrl = originIn(read("EQUIPOISE_PUBLIC_URL") ?? "");
  if (read("EQUIPOISE_PUBLIC_URL") && !publicUrl)
    faults.push({
      field: "EQUIPOISE_PUBLIC_URL",
      message: "Give an address with no path, such as https://equipoise.example.org.",
    });
  if (faults.length > 0) throw new InputError(faults);

  // No shell expands the values in a .env file, so ~ and $HOME are expanded here.
  const folder = path.resolve(
    read("EQUIPOISE_DATA")?.replace(/^(~|\$HOME|\$\{HOME\})(?=$|[\\/])/, () => os.homedir()) ??
      envPaths("equipoise", { suffix: "" }).data,
  );
  return {
    store: url ? { url } : { folder },
    dataFolder: folder,
    providers,
    timeoutMs: Math.ceil(timeoutSeconds * 1000),
    logLevel,
    publicUrl,
  };
}
