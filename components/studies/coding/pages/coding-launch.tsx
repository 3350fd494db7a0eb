import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { CodingForm } from "@/components/studies/coding/coding-form";
import type { FormProps } from "@/components/studies/study-pages";
import { loadFormChoices } from "@/lib/studies/coding/queries/form-choices";
import { codingSpecSchema, type CodingSpec } from "@/lib/studies/coding/spec";

export async function CodingLaunch({ start, query, ...props }: FormProps): Promise<ReactNode> {
  const dashboard = await authorisePage("researcher");
  const batch = (start as Partial<CodingSpec>).batch ?? query.batch ?? "";
  const spec = { ...codingSpecSchema.parse({ ...(start as object), batch: "any" }), batch };
  return (
    <CodingForm key={query.from ?? batch} start={spec} choices={await loadFormChoices(dashboard, batch)} {...props} />
  );
}
