import type { ReactNode } from "react";
import { requireSignInOn } from "@/app/_access/page-guards";
import { currentViewer } from "@/app/_access/viewer";
import type { PageProps } from "@/app/request-params";
import { joinAction } from "@/app/sign-in/actions";
import { AccountForm } from "@/components/access/account-form";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { invitationBehind } from "@/lib/access/invitations";
import { describeRole } from "@/lib/access/roles";

export const metadata = { title: "Join" };

export default async function JoinPage({ params }: PageProps<"secret">): Promise<ReactNode> {
  const { secret } = await params;
  const person = (await currentViewer())?.person;
  const invitation = await invitationBehind((await requireSignInOn()).db, secret);
  if (!invitation) {
    return (
      <PageHeader title="This link no longer works">
        It has been used, withdrawn or has expired. Ask an admin for another, or{" "}
        <Link href="/sign-in" className="link">
          sign in
        </Link>
        .
      </PageHeader>
    );
  }
  const isNew = invitation.userId === null;
  return (
    <div className="mx-auto max-w-sm space-y-6 pt-6">
      <PageHeader title={isNew ? "Join Equipoise" : "Set a new password"}>
        {isNew ? `You are invited as ${describeRole(invitation.role)}.` : `For ${invitation.label}.`}
      </PageHeader>
      {person && (
        <Notice tone="caution" title={`You are signed in as ${person.name}`}>
          The link works once. If it is for someone else, pass it on unused.
        </Notice>
      )}
      <AccountForm
        fields={isNew ? ["name", "email", "newPassword"] : ["newPassword"]}
        button={isNew ? "Create my account" : "Set the password"}
        send={joinAction.bind(null, secret)}
      />
    </div>
  );
}
