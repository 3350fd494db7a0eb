"use client";

import { useState, type ReactNode } from "react";
import { Menu, type MenuItem } from "@/components/ui/menu";
import { withQuery } from "@/lib/transcripts/links";

const FRAME_ID = "document-to-print";

/** Prints the exported document and not the page, so that the printout matches the exported file. */
async function printDocument(href: string): Promise<void> {
  const response = await fetch(href);
  if (!response.ok) throw new Error(response.statusText);
  const frame = Object.assign(document.createElement("iframe"), { id: FRAME_ID, srcdoc: await response.text() });
  frame.style.cssText = "position: fixed; width: 0; height: 0; visibility: hidden";
  frame.addEventListener("load", () => frame.contentWindow?.print());
  document.getElementById(FRAME_ID)?.remove();
  document.body.append(frame);
}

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
          Nothing was printed: Equipoise did not answer. Check that it is running, then try again.
        </span>
      )}
    </>
  );
}
