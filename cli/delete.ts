import { InputError } from "@/lib/base/input-error";
import { withBatchControl, type RemoteOptions } from "./control/with-control";
import { EXIT, type ExitStatus } from "./exit-status";

export function deleteCommand(
  name: string,
  { yes, ...options }: RemoteOptions & { yes?: boolean },
): Promise<ExitStatus> {
  return withBatchControl("delete", options, async (control) => {
    // Resolve the id first: a lost request is retried, and "latest" would then name another batch.
    const { id } = await control.report(name);
    const { text } = await control.delete(id, { dryRun: !yes });
    if (!yes) throw InputError.at("", `${text}\nNothing was deleted. To go ahead: equipoise delete ${id} --yes`);
    console.log(`Batch ${id} is deleted.`);
    return EXIT.done;
  });
}
