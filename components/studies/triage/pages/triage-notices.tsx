import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { OnlyFor } from "@/components/access/viewer";
import { UnreadNotice } from "@/components/studies/triage/profile/unread-notice";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { formatCount, pluralise } from "@/lib/base/wording";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import type { Batch } from "@/lib/store/batches";
import { listRuleBasedProfiles, type TriageSnapshot } from "@/lib/studies/triage/protocol/snapshot";
import type { TriageSpec } from "@/lib/studies/triage/protocol/spec";
import { judgeConfirmation } from "@/lib/studies/triage/queries/follow-ups";
import { findMostlyInfeasible } from "@/lib/studies/triage/queries/infeasible-amounts";

export async function TriageNotices({
  batch,
  spec,
  children,
}: {
  batch: Batch;
  spec: unknown;
  children: ReactNode;
}): Promise<ReactNode> {
  const { pilot } = spec as TriageSpec;
  const dashboard = await authorisePage("reader");
  const snapshot = (await dashboard.getSnapshot(batch.id)) as TriageSnapshot;
  const overdrawn = pilot || batch.pendingWaiver ? await findMostlyInfeasible(dashboard, batch) : null;
  const cohorts = snapshot.cohorts.length;
  const pilotTitle = `This is a pilot on the first ${pilot === true ? "two cohorts" : pluralise(cohorts, "cohort")}`;
  const canPlan = cohorts >= FEWEST_UNITS;
  return (
    <>
      {overdrawn && (
        <Notice
          tone="caution"
          title={`${formatCount(overdrawn.infeasible)} of the first ${pluralise(overdrawn.proposals, "allocation")} broke the limits`}
        >
          The model is being tested on arithmetic. If agents give each patient a priority, a rule makes the amounts, and
          they always fit.{" "}
          <OnlyFor role="researcher">
            <Link href={`/batches/new?from=${batch.id}&answer=priorities`} className="link">
              Run it again by priorities
            </Link>
          </OnlyFor>
        </Notice>
      )}
      {children}
      <UnreadNotice profiles={listRuleBasedProfiles(snapshot)} />
      {snapshot.confirms && (
        <Notice title={`This repeats “${snapshot.confirms.name}” on new cohorts`}>
          {await judgeConfirmation(dashboard, batch, snapshot)}
        </Notice>
      )}
      {pilot && !overdrawn && (
        <OnlyFor role="researcher" otherwise={<Notice title={pilotTitle} />}>
          <Notice title={pilotTitle}>
            Read a few debates, then{" "}
            <Link href={`/batches/new?from=${batch.id}${canPlan ? "&plan=yes" : ""}`} className="link">
              {canPlan ? "plan" : "launch"} the full batch
            </Link>
            .
          </Notice>
        </OnlyFor>
      )}
    </>
  );
}
