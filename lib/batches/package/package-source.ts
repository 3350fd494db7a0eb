import { isJsonObject } from "@/lib/base/collections";
import { contentHash } from "@/lib/base/content-hash";
import type { PackageAnalysis } from "@/lib/batches/analysis/questions";
import type { ExportSource } from "@/lib/batches/export/batch-data";
import { mapTexts, type RecordedStep } from "@/lib/engine/journalled-request";
import type { ModelReply } from "@/lib/models/provider";
import type { Run } from "@/lib/store/runs";

export interface PackageOptions {
  /** Leaves out authors, notes, the description, tags, and what servers said beside the models' own words. */
  anonymous?: boolean;
  /** Includes the passages of the users' own texts. */
  withPassages?: boolean;
  /** True for a derived batch within its source's package. */
  isPart?: boolean;
}

const LEFT_OUT = "Left out of an anonymous package.";

/** The version that a provider says answered, which can be more exact than the model that was asked for. */
export function findModelVersion({ raw }: ModelReply): string | undefined {
  return isJsonObject(raw) && typeof raw.model === "string" ? raw.model : undefined;
}

/** Shows each run as it stood at the analysis, so that the data of a batch that is still going matches its claims. */
function pinRuns(source: ExportSource, { report, failed }: PackageAnalysis): ExportSource {
  if (!report.runIds) return source;
  const [doneIds, failedInputs] = [new Set(report.runIds), new Set(failed.map(contentHash))];
  function editRun(run: Run): Run {
    if (doneIds.has(run.id)) return run;
    const status = failedInputs.has(contentHash(run.input))
      ? "failed"
      : run.status === "done" || run.status === "failed"
        ? "running"
        : run.status;
    return { ...run, status, outcome: null, result: null, digest: null };
  }
  return { ...source, editRun };
}

function withholdTexts(source: ExportSource): ExportSource {
  const { ownTexts } = source.study.protocol;
  if (ownTexts?.findState(source.snapshot) !== "present") return source;
  const { snapshot, promptParts } = ownTexts.withhold(source.snapshot);
  const editStep = ({ request, ...step }: RecordedStep): RecordedStep => ({
    ...step,
    request: request && mapTexts(request, (part) => promptParts.get(part) ?? part),
  });
  return { ...source, snapshot, editStep };
}

/** A server's faults and raw responses can hold its address, an account's id, or the path of a model's file. */
function anonymise(source: ExportSource): ExportSource {
  const editFault = (): { fault: string } => ({ fault: LEFT_OUT });
  function editStep(given: RecordedStep): RecordedStep {
    const step = { ...source.editStep(given), retries: given.retries.map(editFault) };
    if (!step.request || !step.answered) return step;
    const model = findModelVersion(step.reply)?.replace(/^.*[/\\]/s, "");
    return { ...step, reply: { ...step.reply, raw: { model } } };
  }
  const annotations = source.study.presentation.annotations?.removeNames(source.batch.annotations) ?? {};
  return {
    ...source,
    batch: { ...source.batch, author: null, description: "", tags: [], annotations },
    editRun: (run) => ({ ...source.editRun(run), error: run.error && LEFT_OUT }),
    editStep,
    editFault,
  };
}

/** The batch as its package shows it. */
export function toPackageSource(
  whole: ExportSource,
  analysis: PackageAnalysis,
  { anonymous, withPassages }: PackageOptions,
): ExportSource {
  const frozen = pinRuns(whole, analysis);
  const source = withPassages ? frozen : withholdTexts(frozen);
  return anonymous ? anonymise(source) : source;
}
