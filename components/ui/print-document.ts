import { request } from "./request";

const FRAME_ID = "document-to-print";

/** Prints the exported document and not the page, so that the printout matches the exported file. */
export async function printDocument(href: string): Promise<void> {
  const response = await request(href);
  const frame = Object.assign(document.createElement("iframe"), { id: FRAME_ID, srcdoc: await response.text() });
  frame.style.cssText = "position: fixed; width: 0; height: 0; visibility: hidden";
  frame.addEventListener("load", () => frame.contentWindow?.print());
  document.getElementById(FRAME_ID)?.remove();
  document.body.append(frame);
}
