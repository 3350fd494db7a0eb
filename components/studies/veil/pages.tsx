import type { StudyPages } from "@/components/studies/study-pages";
import { veilSpecSchema } from "@/lib/studies/veil/spec";
import { VeilForm } from "./veil-form";

export const veilPages: StudyPages = {
  lead: "Groups of agents choose a principle for sharing income, without knowing which class they will be in.",
  Form: ({ start, query, ...props }) => <VeilForm key={query.from} start={veilSpecSchema.parse(start)} {...props} />,
};
