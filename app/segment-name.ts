import { storableText } from "@/lib/base/storable";
import { nameInSegment } from "@/lib/retrieval/links";
import { readSegment } from "./request-params";

/** The profile or collection that a page's path names. */
export function nameForPage(segment: string): string {
  return nameInSegment(readSegment(segment));
}

/** Next has already decoded the segments that it gives to `generateMetadata`, and a name may hold a percent sign. */
export function nameForMetadata(segment: string): string {
  return nameInSegment(storableText(segment));
}
