import type { ReactNode } from "react";
import type { StudyFormProps } from "@/components/launch/typed-settings";
import type { Batch } from "@/lib/store/batches";
import type { LoadedRun } from "@/lib/transcripts/load-run";

type Query = Record<string, string | undefined>;
type ServerComponent<Props> = (props: Props) => ReactNode | Promise<ReactNode>;

/** `start` is the spec of the batch that is being run again, or `{ kind }` alone. */
export type FormProps = StudyFormProps<unknown> & { query: Query };

export interface ViewProps {
  batch: Batch;
  snapshot: unknown;
  slug: string;
  /** From the study's `readViewOptions`. */
  options: object;
}

/** What a study adds to the shared pages. Each is a server component. */
export interface StudyPages {
  /** A sentence shown above the study's form. */
  lead: string;
  /** A button on each finished batch that has conversations. It opens this study's form with `batch` in the query. */
  followUp?: string;
  Form: ServerComponent<FormProps>;
  /** Replaces the plain sections of the study's method page. */
  method?: { contents: { id: string; title: string }[]; Body: ServerComponent<object> };
  /** Follows the number of runs in a batch's header. */
  qualifyCount?(spec: unknown): string;
  /** Below a batch's header, around its progress. */
  BatchNotices?: ServerComponent<{ batch: Batch; spec: unknown; children: ReactNode }>;
  /** The search parameters that `ViewControls` sets, which are kept from tab to tab. */
  viewFilters?: string[];
  ViewControls?: ServerComponent<ViewProps>;
  ViewFooter?: ServerComponent<ViewProps>;
  /** Between a run's summary and its chapters. */
  runPanel?: { id: string; title: string; Panel: ServerComponent<{ found: LoadedRun; query: Query }> };
}
