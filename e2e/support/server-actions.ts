import fs from "node:fs";
import { ask } from "@/testing/plain-http";

export function readManifest(name: string) {
  return JSON.parse(fs.readFileSync(`.next/${name}.json`, "utf8"));
}

/** Every server action of the build, with a page that it can be sent to. */
export function builtActions(): Map<string, { id: string; page: string }> {
  const actions = Object.entries<{ exportedName: string; workers: object }>(
    readManifest("server/server-reference-manifest").node,
  );
  const byName = new Map(
    actions.map(([id, { exportedName, workers }]) => [
      exportedName,
      {
        id,
        page:
          Object.keys(workers)[0]
            .replace(/^app|\/page$/g, "")
            .replace(/\/\[\[.*/, "")
            .replace(/\[\w+\]/g, "x") || "/",
      },
    ]),
  );
  if (byName.size !== actions.length) throw new Error("Two server actions have one name.");
  return byName;
}

/** Calls a server action as a page does. `result` is what it returned, or null if it threw or led elsewhere. */
export async function callAction(origin: string, name: string, args: unknown[], headers: Record<string, string> = {}) {
  const { id, page } = builtActions().get(name);
  const response = await ask(origin + page, {
    headers: { "next-action": id, "content-type": "text/plain", origin, ...headers },
    body: args,
  });
  const line = /\d:(\{"(?:value|faults)":.*)$/m.exec(response.text)?.[1];
  const cookie = (response.headers["set-cookie"] ?? []).map((one) => one.split(";")[0]).join("; ");
  return { ...response, cookie, result: line ? JSON.parse(line) : null };
}
