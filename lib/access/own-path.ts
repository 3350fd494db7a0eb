const HERE = "http://here.invalid";

/** Where to go after signing in. A link may ask for anywhere, so all but a path of our own leads home. */
export function ownPath(asked: string = "/"): string {
  const url = URL.canParse(asked, HERE) ? new URL(asked, HERE) : null;
  return url?.origin === HERE && !url.pathname.startsWith("//") ? url.pathname + url.search + url.hash : "/";
}
