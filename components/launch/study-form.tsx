import type { ReactNode } from "react";
import { BUDGET_LABELS, BudgetFields, type BudgetValues } from "@/components/batch/budget-fields";
import { FaultList } from "@/components/ui/fault-list";
import { FormCard } from "@/components/ui/form-card";
import { useHydrated } from "@/components/ui/use-hydrated";
import { FEWEST_UNITS } from "@/lib/stats/t-test";
import { SAMPLING_LABELS } from "./sampling-fields";
import type { Draft } from "./use-draft";
import type { Launcher } from "./use-launch";

/** The layout of every study's form: its fields, and beside them a summary of the batch's size and cost. */
export function StudyForm({
  draft,
  onLaunch,
  summary,
  children,
}: {
  draft: Pick<Draft<unknown>, "isRestored" | "reset">;
  onLaunch(): void;
  summary: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <form
      noValidate
      // Inert until hydration, since anything typed earlier would be lost.
      inert={!useHydrated()}
      // Pressing Enter in a field must not launch a batch, which can spend money.
      onKeyDown={(event) => event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()}
      onSubmit={(event) => {
        event.preventDefault();
        onLaunch();
      }}
      className="grid grid-cols-1 gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]"
    >
      <div className="space-y-5">
        {draft.isRestored && (
          <p className="text-sm text-muted">
            This is what you entered earlier.{" "}
            <button type="button" className="link" onClick={draft.reset}>
              Start afresh
            </button>
          </p>
        )}
        {children}
      </div>
      {summary}
    </form>
  );
}

export function SizeFigure({ figure, children }: { figure: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <p className="font-serif text-2xl font-semibold">{figure}</p>
      <p className="text-[0.8125rem] text-muted">{children}</p>
    </div>
  );
}

/** Says, before anything is spent, that a design is too small to conclude anything. `units` is in the plural. */
export function TooFewNotice({ count, units }: { count: number; units: string }): ReactNode {
  if (count >= FEWEST_UNITS) return null;
  return (
    <p className="rounded-md bg-caution-wash px-3 py-2 text-[0.8125rem]">
      Too few to conclude anything: a verdict takes at least {FEWEST_UNITS} {units}.
    </p>
  );
}

const SHARED_LABELS: Record<string, string> = {
  ...SAMPLING_LABELS,
  "budget.usd": BUDGET_LABELS.usd,
  "budget.tokens": BUDGET_LABELS.tokens,
};

interface PanelProps {
  /** The batch's size. Null while the form's numbers are invalid. */
  size: ReactNode;
  launcher: Launcher;
  /** Maps a field's path to its label in this study's form. The panel names the fields that all forms share. */
  nameOfField(field: string): string;
  children?: ReactNode;
  /** Below the button. */
  after?: ReactNode;
}

export function LaunchPanel({ size, launcher, nameOfField, children, after }: PanelProps): ReactNode {
  return (
    <section aria-label="Before you launch" className="card space-y-4 self-start p-5 lg:sticky lg:top-6">
      <div role="status" className="space-y-3">
        {size ?? <p className="text-muted">Give whole numbers to see the size of the batch.</p>}
      </div>
      {children}
      <FaultList
        title="Nothing was launched"
        faults={launcher.faults}
        refusals={launcher.refusals}
        nameOf={(field) => SHARED_LABELS[field] ?? nameOfField(field)}
      />
      <button type="submit" className="button button-primary w-full" disabled={!launcher.isReady}>
        {launcher.isLaunching ? "Launching…" : "Launch batch"}
      </button>
      {after}
    </section>
  );
}

/** Shown when there is something to pay for, or a fault to correct. */
export function BudgetCard({
  calls,
  ...fields
}: { calls: number; values: BudgetValues; onChange(values: BudgetValues): void } & Pick<
  Launcher,
  "faultAt"
>): ReactNode {
  if (calls === 0 && !fields.faultAt("budget")) return null;
  return (
    <FormCard
      title="Budget"
      lead="The batch pauses once it is reached. Only the calls then in flight can take it further."
    >
      <BudgetFields {...fields} />
    </FormCard>
  );
}

export function PresetButton({
  title,
  purpose,
  isActive,
  onClick,
}: {
  title: string;
  purpose: string;
  isActive: boolean;
  onClick(): void;
}): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={isActive}
      onClick={onClick}
      className="card flex flex-col px-4 py-3 text-left hover:border-edge aria-pressed:border-accent aria-pressed:ring-1 aria-pressed:ring-accent"
    >
      <span className="text-sm font-semibold">Preset: {title}</span>
      <span className="text-[0.8125rem] text-muted">{purpose}</span>
    </button>
  );
}
