import pg from "pg";
import { isLoopbackAddress } from "@/lib/base/private-address";

/** Turns TLS on by default, as psql does, unless the server is local. Unlike psql, never falls back to plain text. */
export function withDefaultTls(url: string): string {
  // pg checks the certificate in these modes, and warns at every start that it may stop doing so.
  if (/[?&]ssl(mode)?=/.test(url) || process.env.PGSSLMODE)
    return url.includes("uselibpqcompat")
      ? url
      : url.replace(/([?&]sslmode=)(prefer|require|verify-ca)\b/, "$1verify-full");
  const { host } = new pg.Client(url);
  if (
    host.startsWith("/") ||
    isLoopbackAddress(`http://${host.includes(":") && !host.startsWith("[") ? `[${host}]` : host}`)
  )
    return url;
  return `${url}${url.includes("?") ? "&" : "?"}sslmode=${url.includes("sslrootcert=") ? "verify-full" : "no-verify"}`;
}

const CURES: [sign: RegExp, cure: string][] = [
  [
    /does not support SSL/,
    "It offers no TLS. Turn TLS on there, or add ?sslmode=disable if you trust the network between.",
  ],
  [
    /CERT|UNABLE_TO_VERIFY/,
    "Its certificate is not trusted, or is for another name. Add sslrootcert=FILE with its authority's certificate, or use sslmode=no-verify to encrypt without checking.",
  ],
  [/ENOENT.*open/, "A certificate file that the address names does not exist."],
  [/no encryption|SSL (off|required)|insecure/i, "It requires TLS. Add ?sslmode=require."],
  [/pg_hba/, "It takes no connection from this machine for that user and database. Add a line to its pg_hba.conf."],
  [/unsupported startup parameter/i, "Its pooler takes no options= in the address. Remove that."],
  [/^3D000/, "It has no such database. Create it, or check its name."],
  [/^28|password/i, "Check the user and the password."],
];

/** The driver's own message holds the address, so only its code is passed on. */
export function describeConnectionFault(error: unknown): string {
  const { code, message } = error as { code?: string; message?: string };
  const cure =
    CURES.find(([sign]) => sign.test(`${code} ${message}`))?.[1] ?? "Check that it is running, and check the address.";
  return `The PostgreSQL server of DATABASE_URL could not be opened${code ? ` (${code})` : ""}. ${cure}`;
}
