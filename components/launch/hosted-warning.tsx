import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { distinct } from "@/lib/base/collections";
import { countOf, listOf } from "@/lib/base/wording";
import type { ProviderStatus } from "@/lib/models/model-gateway";
import type { CohortName } from "@/lib/store/cohorts";
import type { FormValues } from "./form-values";

export function HostedWarning({
  values,
  cohorts,
  providers,
}: {
  values: FormValues;
  cohorts: CohortName[];
  providers: ProviderStatus[];
}): ReactNode {
  const chosen = new Set(values.source === "stored" ? values.cohortIds : []);
  const own = cohorts.filter(({ id, source }) => chosen.has(id) && (source === "file" || source === "typed"));
  const seats = [
    values.first,
    values.second,
    ...(values.closing === "mediator" ? [values.mediator] : []),
    values.retrieval,
  ];
  const hosted = distinct(seats.map(({ provider }) => provider)).filter((name) =>
    providers.some((provider) => provider.name === name && provider.isHosted),
  );
  if (own.length === 0 || hosted.length === 0) return null;
  return (
    <Notice tone="caution" title="Your patients will leave this computer">
      The patients of {countOf(own.length, "cohort")} that you imported or typed will be sent to {listOf(hosted)}, with
      their conditions and traits. Check that you may share them.
    </Notice>
  );
}
