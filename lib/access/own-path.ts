const HERE = "http://here.invalid";

/** Where to redirect after sign-in. A link can ask for any URL, so anything but a path on this site becomes "/". */
export function ownPath(asked: string = "/"): string {
  const url = URL.canParse(asked, HERE) ? new URL(asked, HERE) : null;
  return url?.origin === HERE && !url.pathname.startsWith("//") ? url.pathname + url.search + url.hash : "/";
}
