"use client";

import { useState, type ReactNode } from "react";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { NOT_PRINTED, printDocument } from "@/components/ui/print-document";
import { withQuery } from "@/lib/transcripts/links";

export function TranscriptMenu({ runHref, hasNotes }: { runHref: string; hasNotes: boolean }): ReactNode {
  const [hasFailed, setFailed] = useState(false);

  function listMenuItems(suffix: string, notes?: "yes"): MenuItem[] {
    const hrefOf = (format: string): string => withQuery(`${runHref}/export`, { format, notes });
    const print = (): void => {
      setFailed(false);
      printDocument(hrefOf("html")).catch(() => setFailed(true));
    };
    return [
      { label: `Print${suffix}`, hint: notes ? undefined : "Or save as PDF", onSelect: print },
      { label: `HTML${suffix}`, hint: notes ? undefined : "One file that needs nothing else", href: hrefOf("html") },
      { label: `Markdown${suffix}`, href: hrefOf("md") },
    ];
  }

  return (
    <>
      <Menu
        label="Download or print"
        items={[...listMenuItems(""), ...(hasNotes ? listMenuItems(", with notes", "yes") : [])]}
      />
      {hasFailed && (
        <span role="alert" className="text-[0.8125rem] font-medium text-danger">
          {NOT_PRINTED}
        </span>
      )}
    </>
  );
}
