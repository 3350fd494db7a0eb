import { BlockList, isIP } from "node:net";

const PRIVATE = new BlockList();
for (const range of ["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1/128", "fc00::/7"]) {
  const [address = "", bits] = range.split("/");
  PRIVATE.addSubnet(address, Number(bits), isIP(address) === 6 ? "ipv6" : "ipv4");
}

/** Judged by its spelling alone, so a name that might lead anywhere counts as public. */
export function isPrivateAddress(url: string | undefined): boolean {
  const host = url ? new URL(url).hostname.replace(/^\[|\]$/g, "") : "";
  const version = isIP(host);
  return version === 0
    ? /^localhost$|\.(localhost|local|internal)$/.test(host)
    : PRIVATE.check(host, version === 6 ? "ipv6" : "ipv4");
}
