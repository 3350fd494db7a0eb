import type { ReactNode } from "react";
import { pickedName, type PickedModel } from "@/components/launch/picked-model";
import type { ActionResult } from "@/components/ui/action-result";
import { Notice } from "@/components/ui/notice";
import { useLiveAnswer } from "@/components/ui/use-live-answer";
import type { Sharing } from "@/lib/studies/triage/queries/cohort-list";

export type DescribeSharing = (asked: unknown) => Promise<ActionResult<Sharing | null>>;

interface Props {
  cohortIds: string[];
  called: PickedModel[];
  describeSharing: DescribeSharing;
}

/** Which facts about the user's own patients go to which host. */
export function SharingNotice({ cohortIds, called, describeSharing }: Props): ReactNode {
  const models = called.map(pickedName).filter((name) => name.includes(":"));
  const { result } = useLiveAnswer(
    describeSharing,
    cohortIds.length > 0 && models.length > 0 ? { cohortIds, models } : null,
  );
  const sharing = result && !result.faults && result.value;
  if (!sharing) return null;
  if (!sharing.isHosted) return <p className="text-[0.8125rem] text-muted">{sharing.text}</p>;
  return (
    <Notice tone="caution" title="Your patients will leave this computer">
      {sharing.text} Check that you may share them.
    </Notice>
  );
}
