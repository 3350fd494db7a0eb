import fs from "node:fs";
import { packageFile } from "@/lib/base/package-root";
import type { SourceText } from "@/lib/retrieval/passages";
import type { Framework } from "@/lib/studies/triage/scoring/frameworks";

/** A primer's first line is its title. */
export function readPrimer(framework: Framework): SourceText {
  const [heading = "", ...body] = fs
    .readFileSync(packageFile("lib/studies/triage/primers", `${framework}.md`), "utf8")
    .split(/\r?\n/);
  return { title: heading.replace(/^# /, ""), text: body.join("\n").trim(), modelWritten: true };
}
