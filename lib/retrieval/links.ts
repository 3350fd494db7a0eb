/** A browser resolves "." and "..", and /profiles/new is a form, so those names are escaped with a tilde. */
function encodeSegment(name: string): string {
  return encodeURIComponent(/^(new$|\.\.?$|~)/.test(name) ? `~${name}` : name);
}

export function nameInSegment(decoded: string): string {
  return decoded.replace(/^~/, "");
}

export function profilePageHref(name: string): string {
  return `/profiles/${encodeSegment(name)}`;
}

export function collectionHref(name: string): string {
  return `/library/${encodeSegment(name)}`;
}

export const PDF_PAGES_PER_PART = 10;

/** With `page`, the part of a PDF that holds that page. */
export function documentHref(collection: string, id: string, page?: number): string {
  const place = page ? `?part=${Math.ceil(page / PDF_PAGES_PER_PART)}#page-${page}` : "";
  return `${collectionHref(collection)}/${id}${place}`;
}
