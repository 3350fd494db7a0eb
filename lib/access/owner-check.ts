// Without sign-in, the dashboard serves only the account that started it, and root, who could read its files anyway.
import fs from "node:fs";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import path from "node:path";
import { getOrCreate } from "@/lib/base/collections";
import { hashSecret } from "@/lib/base/hash-secret";
import { newSecret } from "./secrets";
import { findPeerUid } from "./socket-owner";

/** The longest that browsers keep a cookie. */
const COOKIE_DAYS = 400;
const ONLY_THE_OWNER = "This dashboard serves only the account that started it.";

/** Cookies are shared across ports, so each dashboard's cookie needs its own name. */
export function nameKeyCookie(key: string): string {
  return `equipoise-key-${hashSecret(key).slice(0, 8)}`;
}

export class OwnerCheck {
  private readonly peerUids = new WeakMap<Socket, Promise<number | null>>();
  private readonly keyFile: string;
  private knownKey: string | undefined;

  constructor(private readonly dataFolder: string) {
    this.keyFile = path.join(dataFolder, "key");
  }

  /** The access key, for systems that do not report a connection's user. Created on first use, and kept in a file. */
  get key(): string {
    if (this.knownKey) return this.knownKey;
    fs.mkdirSync(this.dataFolder, { recursive: true, mode: 0o700 });
    // An empty file must not make an empty key.
    if (!fs.existsSync(this.keyFile) || !fs.readFileSync(this.keyFile, "utf8").trim())
      fs.writeFileSync(this.keyFile, `${newSecret()}\n`, { mode: 0o600, flush: true });
    return (this.knownKey = fs.readFileSync(this.keyFile, "utf8").trim());
  }

  get cookie(): string {
    return `${nameKeyCookie(this.key)}=${this.key}; Path=/; Max-Age=${COOKIE_DAYS * 24 * 3600}; HttpOnly; SameSite=Lax`;
  }

  /** Why the request is refused, or null if it comes from the owner. `keyInLink` is the key in the request's URL. */
  async findObjection({ socket, headers }: IncomingMessage, keyInLink: string | null): Promise<string | null> {
    const uid = await getOrCreate(this.peerUids, socket, () => findPeerUid(socket));
    if (uid === 0 || uid === process.geteuid?.()) return null;
    if (uid !== null) return `${ONLY_THE_OWNER} Its owner can turn sign-in on for others, with \`equipoise admin\`.`;
    const offered = [
      keyInLink,
      /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1],
      new RegExp(`${nameKeyCookie(this.key)}=([^;]+)`).exec(headers.cookie ?? "")?.[1],
    ];
    if (offered.some((key) => key && this.isKey(key))) return null;
    return `${ONLY_THE_OWNER} Open the link that it printed, or add ?key= and the text of the file "key" in its data folder to this address. A script sends that text as its token.`;
  }

  /** Compares hashes, so that the time taken reveals nothing about the key. */
  isKey(text: string): boolean {
    return hashSecret(text) === hashSecret(this.key);
  }
}
