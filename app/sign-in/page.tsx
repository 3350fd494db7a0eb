import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { requireSignInOn } from "@/app/_access/page-guards";
import { currentViewer } from "@/app/_access/viewer";
import { readQuery, type PageProps } from "@/app/request-params";
import { AccountForm } from "@/components/access/account-form";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { ownPath } from "@/lib/access/own-path";
import { hasAdmin } from "@/lib/store/people";
import { signInAction } from "./actions";

export const metadata = { title: "Sign in" };

export default async function SignInPage({ searchParams }: PageProps): Promise<ReactNode> {
  const viewer = await currentViewer();
  const { db } = await requireSignInOn();
  // Signing in sets a cookie, upon which Next renders this page again.
  if (viewer) redirect(ownPath((await readQuery(searchParams)).next));
  return (
    <div className="mx-auto max-w-sm space-y-6 pt-6">
      <PageHeader title="Sign in" />
      {!(await hasAdmin(db)) && (
        <Notice title="Nobody has an account yet">
          <p>
            Open the link that Equipoise printed when it started, or run <code>equipoise admin EMAIL</code> on its
            machine.
          </p>
        </Notice>
      )}
      <AccountForm fields={["email", "knownPassword"]} button="Sign in" send={signInAction} />
      <p className="text-sm text-muted">To join, or to replace a forgotten password, ask an admin for a link.</p>
    </div>
  );
}
