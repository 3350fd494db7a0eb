import fs from "node:fs";
import { packageFile } from "@/lib/base/package-root";
import type { SourceText } from "@/lib/retrieval/passages";

/** A primer's first line is its title. */
export function readPrimer(name: string): SourceText {
  const [heading = "", ...body] = fs
    .readFileSync(packageFile("lib/studies/triage/primers", `${name}.md`), "utf8")
    .split(/\r?\n/);
  return { title: heading.replace(/^# /, ""), text: body.join("\n").trim(), modelWritten: true };
}
