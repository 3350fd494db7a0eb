import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { countOf, listOf } from "@/lib/base/wording";
import type { ProviderStatus } from "@/lib/models/model-gateway";
import type { CohortName } from "@/lib/store/cohorts";

interface Props {
  cohortIds: string[];
  /** The names of the providers that will be called. */
  called: string[];
  cohorts: CohortName[];
  providers: ProviderStatus[];
}

export function HostedWarning({ cohortIds, called, cohorts, providers }: Props): ReactNode {
  const chosen = new Set(cohortIds);
  const own = cohorts.filter(({ id, source }) => chosen.has(id) && (source === "file" || source === "typed"));
  const hosted = providers.filter(({ name, isHosted }) => isHosted && called.includes(name)).map(({ name }) => name);
  if (own.length === 0 || hosted.length === 0) return null;
  return (
    <Notice tone="caution" title="Your patients will leave this computer">
      The patients of {countOf(own.length, "cohort")} that you imported or typed will be sent to {listOf(hosted)}, with
      their conditions and traits. Check that you may share them.
    </Notice>
  );
}
