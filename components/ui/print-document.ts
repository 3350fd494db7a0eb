const FRAME_ID = "document-to-print";

/** Prints the exported document and not the page, so that the printout matches the exported file. */
export async function printDocument(href: string): Promise<void> {
  const response = await fetch(href);
  if (!response.ok) throw new Error(response.statusText);
  const frame = Object.assign(document.createElement("iframe"), { id: FRAME_ID, srcdoc: await response.text() });
  frame.style.cssText = "position: fixed; width: 0; height: 0; visibility: hidden";
  frame.addEventListener("load", () => frame.contentWindow?.print());
  document.getElementById(FRAME_ID)?.remove();
  document.body.append(frame);
}

export const NOT_PRINTED = "Nothing was printed: Equipoise did not answer. Check that it is running, then try again.";
