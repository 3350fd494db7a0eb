"use client";

import type { ReactNode } from "react";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { printDocument } from "@/components/ui/print-document";
import { withQuery } from "@/lib/transcripts/links";

export function TranscriptMenu({ runHref, hasNotes }: { runHref: string; hasNotes: boolean }): ReactNode {
  function listMenuItems(suffix: string, notes?: "yes"): MenuItem[] {
    const hrefOf = (format: string): string => withQuery(`${runHref}/export`, { format, notes });
    return [
      {
        label: `Print${suffix}`,
        hint: notes ? undefined : "Or save as PDF",
        onSelect: () => printDocument(hrefOf("html")),
      },
      { label: `HTML${suffix}`, hint: notes ? undefined : "One file that needs nothing else", href: hrefOf("html") },
      { label: `Markdown${suffix}`, href: hrefOf("md") },
    ];
  }

  return (
    <Menu
      label="Download or print"
      items={[...listMenuItems(""), ...(hasNotes ? listMenuItems(", with notes", "yes") : [])]}
    />
  );
}
