import { BlockList, isIP } from "node:net";

function makeBlockList(ranges: string[]): BlockList {
  const block = new BlockList();
  for (const range of ranges) {
    const [address = "", bits] = range.split("/");
    block.addSubnet(address, Number(bits), isIP(address) === 6 ? "ipv6" : "ipv4");
  }
  return block;
}

const LOOPBACK = makeBlockList(["127.0.0.0/8", "0.0.0.0/32", "::1/128"]);
const PRIVATE = makeBlockList(["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]);

function isWithin(url: string | undefined, block: BlockList, names: RegExp): boolean {
  const host = url ? new URL(url).hostname.replace(/^\[|\]$/g, "") : "";
  const version = isIP(host);
  return version === 0 ? names.test(host) : block.check(host, version === 6 ? "ipv6" : "ipv4");
}

export function isLoopbackAddress(url: string | undefined): boolean {
  return isWithin(url, LOOPBACK, /(^|\.)localhost$/i);
}

/** Looks only at the URL's text, with no DNS lookup, so a name that could resolve anywhere counts as public. */
export function isPrivateAddress(url: string | undefined): boolean {
  return isLoopbackAddress(url) || isWithin(url, PRIVATE, /\.(local|internal)$/);
}
