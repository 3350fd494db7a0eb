import { withBatchControl, type RemoteOptions } from "./control/with-control";
import { EXIT, type ExitStatus } from "./exit-status";
import { describeBatch, summariseBatch } from "./finish-batch";

export function stop(
  name: string,
  how: "pause" | "cancel",
  { json, ...options }: RemoteOptions & { json?: boolean },
): Promise<ExitStatus> {
  return withBatchControl(how, options, async (control) => {
    const { id } = await control.report(name);
    await control.stop(id, how);
    const report = await control.report(id);
    console.log(json ? JSON.stringify(summariseBatch(report)) : describeBatch(report));
    return EXIT.done;
  });
}
