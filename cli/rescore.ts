import { pluralise } from "@/lib/base/wording";
import { withControl } from "./control/with-control";
import { EXIT, type ExitStatus } from "./exit-status";

export function rescore(name: string): Promise<ExitStatus> {
  return withControl("rescore", async (control) => {
    const { id, progress } = await control.report(name);
    const changed = await control.rescore(id);
    console.log(
      `Scored ${pluralise(progress.done, "run")} of batch ${id} again. The scores of ${changed || "none"} changed.`,
    );
    return EXIT.done;
  });
}
