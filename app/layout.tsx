import "@fontsource-variable/inter";
import "@fontsource-variable/source-serif-4";
import "@fontsource-variable/source-serif-4/wght-italic.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { findPublicUrl } from "@/app/_access/page-guards";
import { currentViewer } from "@/app/_access/viewer";
import { AddressNotice } from "@/components/access/address-notice";
import { ViewerProvider } from "@/components/access/viewer";
import { SiteHeader } from "@/components/shell/site-header";
import { STUDY_NAMES } from "@/lib/studies/registry";
import "./globals.css";

export const dynamic = "force-dynamic";

export const metadata: Metadata = {
  title: { default: "Equipoise", template: "%s · Equipoise" },
  icons: "/icon.svg",
  description: "A dashboard for fairness debates between AI agents.",
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  // If the database is unreachable, the page fails too, and the page's error is shown inside this layout.
  const viewer = await currentViewer().catch(() => null);
  const publicUrl = findPublicUrl();
  return (
    <html lang="en-GB">
      <body className="flex min-h-dvh flex-col">
        <a href="#content" className="button sr-only focus:not-sr-only focus:absolute focus:m-2 focus:p-2">
          Skip to content
        </a>
        <ViewerProvider viewer={viewer}>
          <SiteHeader runLists={STUDY_NAMES.map(({ runs }) => runs)} />
          <main id="content" className="mx-auto w-full max-w-7xl grow space-y-8 px-4 py-8 sm:px-8">
            {publicUrl && <AddressNotice publicUrl={publicUrl} />}
            {children}
          </main>
        </ViewerProvider>
        <footer className="mt-8 border-t px-4 py-5 text-center text-sm text-muted">
          Equipoise is a research tool. It is not for decisions about real patients.
        </footer>
      </body>
    </html>
  );
}
