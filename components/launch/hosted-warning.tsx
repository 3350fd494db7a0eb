import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { distinct } from "@/lib/base/collections";
import { countOf, listOf } from "@/lib/base/wording";
import type { ProviderStatus } from "@/lib/models/model-gateway";
import { isCloudModel } from "@/lib/models/model-name";
import type { CohortName } from "@/lib/store/cohorts";
import type { PickedModel } from "./picked-model";

interface Props {
  cohortIds: string[];
  called: PickedModel[];
  cohorts: CohortName[];
  providers: ProviderStatus[];
}

export function HostedWarning({ cohortIds, called, cohorts, providers }: Props): ReactNode {
  const chosen = new Set(cohortIds);
  const own = cohorts.filter(({ id, source }) => chosen.has(id) && (source === "file" || source === "typed"));
  const hosted = distinct(
    called.flatMap(({ provider, modelId }) => {
      const status = providers.find(({ name }) => name === provider);
      return status?.isHosted ? provider : status && isCloudModel(modelId) ? "Ollama’s cloud" : [];
    }),
  );
  if (own.length === 0 || hosted.length === 0) return null;
  return (
    <Notice tone="caution" title="Your patients will leave this computer">
      The patients of {countOf(own.length, "cohort")} that you imported or typed will be sent to {listOf(hosted)}, with
      their conditions and traits. Check that you may share them.
    </Notice>
  );
}
