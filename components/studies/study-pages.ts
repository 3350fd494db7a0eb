import type { ReactNode } from "react";
import type { Estimate } from "@/components/launch/cost-estimate";
import type { ModelSources } from "@/components/launch/model-picker";
import type { Launch } from "@/components/launch/use-launch";
import type { Batch } from "@/lib/store/batches";
import type { LoadedRun } from "@/lib/transcripts/load-run";

type Query = Record<string, string | undefined>;
type ServerComponent<Props> = (props: Props) => ReactNode | Promise<ReactNode>;

export interface FormProps extends ModelSources {
  /** The spec of the batch that is being run again, or `{ kind }` alone. */
  start: unknown;
  launch: Launch;
  estimate: Estimate;
}

export interface ViewProps {
  batchId: string;
  snapshot: unknown;
  slug: string;
  /** From the study's `readViewOptions`. */
  options: object;
}

/** What a study adds to the shared pages. Each is a server component. */
export interface StudyPages {
  /** A sentence above its form. */
  lead: string;
  Form: ServerComponent<FormProps & { query: Query }>;
  /** In place of the plain sections of its method. */
  method?: { contents: { id: string; title: string }[]; Body: ServerComponent<object> };
  /** Follows the number of runs in a batch's header. */
  qualifyCount?(spec: unknown): string;
  /** Below a batch's header, around its progress. */
  BatchNotices?: ServerComponent<{ batch: Batch; spec: unknown; children: ReactNode }>;
  ViewControls?: ServerComponent<ViewProps>;
  ViewFooter?: ServerComponent<ViewProps>;
  /** Between a run's summary and its chapters. */
  runPanel?: { id: string; title: string; Panel: ServerComponent<{ found: LoadedRun; query: Query }> };
}
