import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { authorisePage } from "@/app/_access/page-guards";
import { InvitationForm } from "@/components/access/invitation-form";
import { PeopleTable } from "@/components/access/people-table";
import { ActionButton } from "@/components/ui/action-button";
import { LocalTime } from "@/components/ui/local-time";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { LINK_DAYS } from "@/lib/access/invitations";
import { listInvitations } from "@/lib/store/invitations";
import { listPeople } from "@/lib/store/people";
import { inviteAction, passwordLinkAction, setRoleAction, withdrawLinkAction } from "./actions";

export const metadata = { title: "People" };

export default async function PeoplePage(): Promise<ReactNode> {
  const { db, viewer } = await authorisePage("admin");
  if (!viewer.person) redirect("/settings#access");
  const invitations = await listInvitations(db);
  const hashes = invitations.map(({ hash }) => hash);
  return (
    <div className="mx-auto max-w-3xl space-y-8">
      <PageHeader title="People" trail={[{ label: "Settings", href: "/settings" }]}>
        Everyone here can read every batch, cohort and note. A change of role applies at once.
      </PageHeader>
      <PeopleTable
        people={await listPeople(db)}
        hashes={hashes}
        setRole={setRoleAction}
        createPasswordLink={passwordLinkAction}
      />
      <Section title="Invite someone" lead={`A link works once, within ${LINK_DAYS} days.`}>
        <InvitationForm hashes={hashes} invite={inviteAction} />
        {invitations.length > 0 && (
          <Table label="Unused links" head={["Unused link for", "To", "Expires", "Link"]}>
            {invitations.map(({ hash, label, role, userId, expiresAt }) => (
              <tr key={hash} className="*:align-middle!">
                <th scope="row">{label}</th>
                <td>{userId === null ? `Join as ${role}` : "Set a password"}</td>
                <td>
                  <LocalTime time={expiresAt.toISOString()} />
                </td>
                <td>
                  <ActionButton subject={label} action={withdrawLinkAction.bind(null, hash)}>
                    Withdraw
                  </ActionButton>
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Section>
    </div>
  );
}
