import { useEffect, useState, type ReactNode } from "react";
import { pickedName, type PickedModel } from "@/components/launch/picked-model";
import { attempt, type ActionResult } from "@/components/ui/action-result";
import { Notice } from "@/components/ui/notice";
import type { Sharing } from "@/lib/studies/triage/queries/cohort-list";

export type DescribeSharing = (asked: unknown) => Promise<ActionResult<Sharing | null>>;

const TYPING_PAUSE_MS = 200;

interface Props {
  cohortIds: string[];
  called: PickedModel[];
  describeSharing: DescribeSharing;
}

/** Which facts about the user's own patients go to which host. */
export function SharingNotice({ cohortIds, called, describeSharing }: Props): ReactNode {
  const models = called.map(pickedName).filter((name) => name.includes(":"));
  const asked = cohortIds.length > 0 && models.length > 0 ? JSON.stringify({ cohortIds, models }) : "";
  const [sharing, setSharing] = useState<Sharing | null>(null);

  useEffect(() => {
    if (!asked) return;
    let isWanted = true;
    async function look(): Promise<void> {
      const result = await attempt(() => describeSharing(JSON.parse(asked)));
      if (isWanted) setSharing(result.faults ? null : result.value);
    }
    const timer = setTimeout(() => void look(), TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [asked, describeSharing]);

  if (!asked || !sharing) return null;
  if (!sharing.isHosted) return <p className="text-[0.8125rem] text-muted">{sharing.text}</p>;
  return (
    <Notice tone="caution" title="Your patients will leave this computer">
      {sharing.text} Check that you may share them.
    </Notice>
  );
}
