// Without sign-in, the dashboard serves only the account that started it, and root, who could read its files anyway.
import fs from "node:fs";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import path from "node:path";
import { getOrCreate } from "@/lib/base/collections";
import { hashSecret, newSecret } from "./secrets";
import { findPeerUid } from "./socket-owner";

/** Browsers keep a cookie for no longer. */
const COOKIE_DAYS = 400;
const ONLY_THE_OWNER = "This dashboard serves only the account that started it.";

/** Cookies do not tell ports apart, so each dashboard's has a name of its own. */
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

  /** For where the system does not tell whose a connection is. It is made at first need, and lasts. */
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

  /** Null if the request is the owner's. `keyInLink` is from the address that was asked for. */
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

  /** By hashes, so that the time taken says nothing of the key. */
  isKey(text: string): boolean {
    return hashSecret(text) === hashSecret(this.key);
  }
}
