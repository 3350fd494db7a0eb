import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { signOutAction } from "@/app/sign-in/actions";
import { AccountForm } from "@/components/access/account-form";
import { TokenForm } from "@/components/access/token-form";
import { ActionButton } from "@/components/ui/action-button";
import { LocalTime } from "@/components/ui/local-time";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { describeRole } from "@/lib/access/roles";
import { listTokens } from "@/lib/store/api-tokens";
import { changePasswordAction, createTokenAction, revokeTokenAction } from "./actions";

export const metadata = { title: "Account" };

export default async function AccountPage(): Promise<ReactNode> {
  const { db, viewer } = await authorisePage("reader");
  const { id, name, email, role } = viewer.person ?? redirect("/settings#access");
  const tokens = await listTokens(db, id);
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <PageHeader title={name} facts={email} actions={<ActionButton action={signOutAction}>Sign out</ActionButton>}>
        You are {describeRole(role)}.
      </PageHeader>
      <Section
        title="Tokens"
        lead={
          <>
            A token lets a script use{" "}
            <a href="/api/v1/openapi.json" className="link">
              the API
            </a>{" "}
            with your role. For <code>equipoise run --server</code>, put it in <code>EQUIPOISE_TOKEN</code>.
          </>
        }
      >
        <TokenForm hashes={tokens.map(({ hash }) => hash)} create={createTokenAction} />
        {tokens.length > 0 && (
          <Table label="Your tokens" head={["For", "Ends in", "Made", "Last used", "Token"]}>
            {tokens.map(({ hash, name: purpose, ending, createdAt, lastUsedAt }) => (
              <tr key={hash} className="*:align-middle!">
                <th scope="row">{purpose}</th>
                <td>
                  <code className="whitespace-nowrap">{ending}</code>
                </td>
                <td>
                  <LocalTime time={createdAt.toISOString()} />
                </td>
                <td>{lastUsedAt ? <LocalTime time={lastUsedAt.toISOString()} /> : "Never"}</td>
                <td>
                  <ActionButton subject={purpose} action={revokeTokenAction.bind(null, hash)}>
                    Revoke
                  </ActionButton>
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Section>
      <Section title="Password" lead="Changing it signs you out everywhere else. Your tokens keep working.">
        <div className="max-w-sm">
          <AccountForm
            fields={["currentPassword", "newPassword"]}
            button="Change password"
            send={changePasswordAction}
            whenDone="Your password has been changed."
          />
        </div>
      </Section>
    </div>
  );
}
