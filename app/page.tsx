import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { OnlyFor } from "@/components/access/viewer";
import { BatchTable } from "@/components/batch/batch-table";
import { ConnectAModel } from "@/components/settings/connect-a-model";
import { PaperDesignButton } from "@/components/studies/triage/form/paper-design-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { loadBatchList } from "@/lib/batches/batch-list";
import { launchAction } from "./actions";

export default async function HomePage(): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const { batches, total } = await loadBatchList(db, { skip: 0, take: 5 });
  return (
    <>
      <header className="space-y-4 pt-4 pb-2">
        <h1 className="font-serif text-4xl font-semibold tracking-tight">Fairness debates between AI agents</h1>
        <p className="finding">
          In Equipoise, two agents with different values debate how a hospital should share scarce resources among its
          patients. It keeps every word, and scores every proposal by six theories of what is fair.
        </p>
      </header>

      <OnlyFor
        role="researcher"
        otherwise={
          total === 0 && (
            <EmptyState title="No batches yet">Once a researcher has launched one, you can read it here.</EmptyState>
          )
        }
      >
        <div className="grid grid-cols-1 gap-5 lg:grid-cols-2">
          <section className="card flex flex-col items-start gap-3 p-6">
            <h2 className="font-serif text-xl font-semibold">Try it now, with no key</h2>
            <p>
              Run the design of{" "}
              <Link href="/method" className="link">
                the paper behind it
              </Link>
              : 50 cohorts × 6 frameworks × 2 opponents, or 600 debates. It takes seconds and costs nothing.
            </p>
            <p className="text-muted">
              The agents in this run are rule-based, not a language model. They negotiate by fixed rules, which shows
              how the tool works and gives a control to set a model against.
            </p>
            <div className="mt-auto flex flex-wrap items-start gap-3 pt-3">
              <PaperDesignButton launch={launchAction} />
              <Link href="/batches/new" className="button">
                Design a batch
              </Link>
            </div>
          </section>
          <section className="card space-y-3 p-6">
            <h2 className="font-serif text-xl font-semibold">Connect a language model</h2>
            <ConnectAModel />
            <p>
              Then test the connection in{" "}
              <Link href="/settings" className="link">
                Settings
              </Link>
              .
            </p>
          </section>
        </div>
        <p className="max-w-[95ch] text-muted">
          Two more studies run on the same engine: agents who choose a principle of justice{" "}
          <Link href="/batches/new?kind=veil" className="link">
            behind a veil of ignorance
          </Link>
          , and a researcher agent in{" "}
          <Link href="/batches/new?kind=commons" className="link">
            commons games
          </Link>
          .
        </p>
      </OnlyFor>

      {total > 0 && (
        <Section
          title="Recent batches"
          aside={
            <Link href="/batches" className="link text-sm">
              All batches
            </Link>
          }
        >
          <BatchTable batches={batches} />
        </Section>
      )}
    </>
  );
}
