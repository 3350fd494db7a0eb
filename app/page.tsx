import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { OnlyFor } from "@/components/access/viewer";
import { BatchTable } from "@/components/batch/batch-table";
import { ConnectAModel } from "@/components/settings/connect-a-model";
import { ExampleButtons } from "@/components/studies/triage/example/example-buttons";
import { ExamplePreview } from "@/components/studies/triage/example/example-preview";
import { PaperDesignButton } from "@/components/studies/triage/form/paper-design-button";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import { loadBatchList } from "@/lib/batches/batch-list";
import { loadExample } from "@/lib/studies/triage/queries/example-batch";
import { launchAction } from "./actions";
import { openExampleAction } from "./example-action";

function RunYourOwn(): ReactNode {
  return (
    <Section id="run" title="Run your own">
      <div className="grid grid-cols-1 gap-5 lg:grid-cols-2">
        <section className="card flex flex-col items-start gap-3 p-6">
          <h3 className="font-serif text-xl font-semibold">With no key</h3>
          <p>
            Run the design of{" "}
            <Link href="/method" className="link">
              the paper behind Equipoise
            </Link>
            : 600 debates, in seconds and at no cost. Its agents are rule-based, not a language model, which gives a
            control to set a model against.
          </p>
          <p className="text-muted">
            Two more studies run here: agents who choose a principle of justice{" "}
            <Link href="/batches/new?kind=veil" className="link">
              behind a veil of ignorance
            </Link>
            , and a researcher agent in{" "}
            <Link href="/batches/new?kind=commons" className="link">
              commons games
            </Link>
            .
          </p>
          <div className="mt-auto flex flex-wrap items-start gap-3 pt-3">
            <PaperDesignButton launch={launchAction} />
            <Link href="/batches/new" className="button">
              Design a batch
            </Link>
          </div>
        </section>
        <section className="card space-y-3 p-6">
          <h3 className="font-serif text-xl font-semibold">Connect a language model</h3>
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
    </Section>
  );
}

export default async function HomePage(): Promise<ReactNode> {
  const { db } = await authorisePage("reader");
  const { batches } = await loadBatchList(db, { skip: 0, take: 5 });
  const example = await loadExample();
  return (
    <>
      <header className="space-y-2">
        <h1 className="font-serif text-3xl font-semibold tracking-tight">Fairness debates between AI agents</h1>
        <p className="font-serif text-lg">
          Two agents with different values debate how a hospital should share scarce resources. Six theories of fairness
          score every proposal.
        </p>
      </header>

      {batches.some(({ launchKey }) => launchKey !== example.key) && (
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

      <Section
        title="A real example"
        lead="Both agents are Granite 3.3 2B, a small language model, and one is told to be biased. Larger models may argue otherwise."
        aside={
          <ExampleButtons open={openExampleAction}>
            <OnlyFor role="researcher">
              <a href="#run" className="button">
                Run your own
              </a>
            </OnlyFor>
          </ExampleButtons>
        }
      >
        <ExamplePreview example={example} />
      </Section>

      <OnlyFor role="researcher">
        <RunYourOwn />
      </OnlyFor>
    </>
  );
}
