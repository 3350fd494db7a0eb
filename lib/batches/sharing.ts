import { paidModelsOf } from "./batch-money";
import { studyOf, type Engine } from "@/lib/engine/engine";
import { loadSpec, type Batch } from "@/lib/store/batches";
import { findCohorts } from "@/lib/store/cohorts";
import type { BaseSpec } from "@/lib/study-kit/study-kind";
import type { Cohort } from "@/lib/studies/triage/cohorts/cohort";
import { describeSharing } from "@/lib/studies/triage/protocol/describe-sharing";

export interface Sharing {
  text: string;
  isHosted: boolean;
}

/** Null if the batch sends no patients anywhere. */
export async function describeBatchSharing(engine: Engine, { id, kind }: Batch): Promise<string | null> {
  const study = studyOf(engine, kind);
  if (!study.describeSharing) return null;
  const spec = (await loadSpec(engine.database.db, id)) as BaseSpec;
  const recipients = engine.models.listRecipients(paidModelsOf(study, spec));
  return recipients.length > 0 ? study.describeSharing(await engine.snapshotOf(id), recipients) : null;
}

/** For a form. Null unless a model would see patients that were imported or typed. */
export async function describeCohortSharing(
  engine: Engine,
  cohortIds: string[],
  models: string[],
): Promise<Sharing | null> {
  const recipients = engine.models.listRecipients(models);
  const stored = recipients.length > 0 ? await findCohorts(engine.database.db, cohortIds) : [];
  const own = stored.filter(({ source }) => source === "file" || source === "typed");
  if (own.length === 0) return null;
  return {
    text: describeSharing(
      own.map(({ definition }) => definition as Cohort),
      recipients,
    ),
    isHosted: recipients.some(({ isHosted }) => isHosted),
  };
}
