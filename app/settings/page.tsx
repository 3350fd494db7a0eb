import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { listModelsAction } from "@/app/actions";
import { readQuery, type PageProps } from "@/app/request-params";
import { OnlyFor } from "@/components/access/viewer";
import { ConnectAModel } from "@/components/settings/connect-a-model";
import { LimitEditor } from "@/components/settings/limit-editor";
import { PriceEditor } from "@/components/settings/price-editor";
import { ProviderRow } from "@/components/settings/provider-row";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { hasRole } from "@/lib/access/roles";
import { billTrials } from "@/lib/engine/trial-caller";
import { describeBill } from "@/lib/models/prices";
import { loadPrices } from "@/lib/store/prices";
import { loadProviderLimits } from "@/lib/store/provider-limits";
import { loadSpendingByModel } from "@/lib/store/spending";
import { limitAction, priceAction, suggestPriceAction } from "./actions";

export const metadata = { title: "Settings" };

export default async function SettingsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { db, models, database, productVersion, viewer } = await authorisePage("reader");
  const isAdmin = hasRole(viewer, "admin");
  const { model = "" } = await readQuery(searchParams);
  const trials = await billTrials(db);
  const limits = await loadProviderLimits(db);
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <PageHeader title="Settings">
        Keys and addresses come from the environment or a .env file. They are never typed into a page, shown on one, or
        stored.
      </PageHeader>
      <Section id="access" title="Access">
        {viewer.person ? (
          <p>
            Sign-in is on.{" "}
            {isAdmin ? (
              <Link href="/people" className="link">
                Invite people and set their roles
              </Link>
            ) : (
              "Only admins can change prices and limits, or invite people"
            )}
            .
          </p>
        ) : (
          <p>
            There is no sign-in, since only this machine can reach the dashboard. For a team, start it with{" "}
            <code>--host 0.0.0.0</code>, or set <code>EQUIPOISE_PUBLIC_URL</code> behind a proxy. Either turns sign-in
            on.
          </p>
        )}
      </Section>
      <OnlyFor role="researcher">
        <Section title="Providers" lead="A test asks the provider for its list of models, which costs nothing.">
          <ul className="card divide-y">
            {models.statuses().map((provider) => (
              <ProviderRow key={provider.name} provider={provider} listModels={listModelsAction} />
            ))}
          </ul>
        </Section>
      </OnlyFor>
      <Section
        id="prices"
        title="Prices"
        lead="US dollars for a million tokens; 0 for a model of your own. Type a model, and its listed price is suggested if one is known. A batch keeps the prices that it was launched with."
      >
        <fieldset disabled={!isAdmin} className="min-w-0 space-y-4">
          <PriceEditor
            prices={await loadPrices(db)}
            usedModels={[...(await loadSpendingByModel(db)).keys()]}
            startModel={model}
            save={priceAction}
            suggest={suggestPriceAction}
          />
        </fieldset>
        {trials.calls + trials.retries > 0 && (
          <p className="text-sm text-muted">
            Trial turns and library searches, which belong to no batch, have made {describeBill(trials)}.
          </p>
        )}
      </Section>
      <Section
        id="limits"
        title="Limits"
        lead="They hold over all batches and workers together, which share them equally. A change applies at once."
      >
        <fieldset disabled={!isAdmin} className="min-w-0">
          <LimitEditor
            limits={models.statuses().map(({ name }) => ({ provider: name, ...limits.get(name) }))}
            save={limitAction}
          />
        </fieldset>
      </Section>
      <OnlyFor role="admin">
        <Section title="Connect a model">
          <ConnectAModel />
        </Section>
      </OnlyFor>
      <Section title="Storage">
        <p>
          {database.isEmbedded ? (
            <>
              Equipoise {productVersion} is using its embedded database, in the folder that <code>EQUIPOISE_DATA</code>{" "}
              names or else in your user data folder. A crash loses nothing, but a power cut can: back it up with{" "}
              <code>equipoise backup FILE</code>.
            </>
          ) : (
            <>
              Equipoise {productVersion} is using the PostgreSQL server that <code>DATABASE_URL</code> names.
            </>
          )}
        </p>
      </Section>
    </div>
  );
}
