import { withBatchControl, type RemoteOptions } from "./control/with-control";
import { EXIT, type ExitStatus } from "./exit-status";
import type { JsonOption } from "./json-flag";

export interface FindingsOptions extends RemoteOptions, JsonOption {
  scale?: string;
}

export function findings(name: string, { scale, json, ...options }: FindingsOptions): Promise<ExitStatus> {
  return withBatchControl("findings", options, async (control) => {
    const found = await control.findings(name, scale);
    console.log(json ? JSON.stringify(found) : found.text);
    return EXIT.done;
  });
}
