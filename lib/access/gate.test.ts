import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { parseSettings } from "@/lib/settings";
import { ask, TEST_KEY } from "@/testing/plain-http";
import { temporaryFolder } from "@/testing/product-process";
import { admit, CLIENT_HEADER, judgeExposure, ORIGIN_HEADER } from "./gate";
import { ownPath } from "./own-path";
import { OwnerCheck } from "./owner-check";

const folder = temporaryFolder();
fs.writeFileSync(path.join(folder, "key"), TEST_KEY.value);
const owner = new OwnerCheck(folder);
afterAll(() => fs.rmSync(folder, { recursive: true }));

const ALONE = judgeExposure("127.0.0.1", null);
const OPEN = judgeExposure("0.0.0.0", null);
const PROXIED = judgeExposure("127.0.0.1", "https://team.example");

/** The answer of a server that echoes the headers which the gate lets through. */
async function through(exposure, headers, method = "POST") {
  const gate = { ...exposure, owner, isSignInOn: async () => exposure.needsSignIn };
  const server = http.createServer(async (request, response) => {
    if (await admit(request, response, gate)) response.end(JSON.stringify(request.headers));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return ask(`http://127.0.0.1:${server.address().port}`, { method, headers }).finally(() => server.close());
}

it("asks for sign-in everywhere but on loopback without a proxy", () => {
  const addresses = ["127.0.0.1", "127.8.0.1", "::1", "0.0.0.0", "::", "192.168.1.5", "::ffff:10.0.0.1"];
  expect(addresses.filter((address) => !judgeExposure(address, null).needsSignIn)).toEqual(addresses.slice(0, 3));
  expect(PROXIED.needsSignIn).toBe(true);
});

describe("the gate", () => {
  it.each([
    [ALONE, { host: "localhost:8080", origin: "http://localhost:8080" }, 200],
    [ALONE, { host: "[::1]:3000" }, 200],
    [ALONE, { host: "rebound.example:3000", origin: "http://rebound.example:3000" }, 403],
    [ALONE, { host: "127.0.0.1.example" }, 403],
    [ALONE, { host: "elsewhere.example@localhost" }, 403],
    [ALONE, { host: "localhost:3000", origin: "http://localhost:5173" }, 403],
    [ALONE, { origin: "null" }, 403],
    [ALONE, { "x-forwarded-for": "192.0.2.1" }, 403],
    [OPEN, { host: "lab:3000", origin: "http://lab:3000" }, 200],
    [OPEN, { host: "lab:3000", origin: "http://elsewhere.example", "x-forwarded-host": "elsewhere.example" }, 403],
    [PROXIED, { origin: "https://team.example" }, 200],
    [PROXIED, { host: "team.example", origin: "http://team.example" }, 403],
  ])("%j answers %j with %i", async (exposure, headers, status) => {
    expect((await through(exposure, headers)).status).toBe(status);
  });

  it("names the right address in the form that a page's action can read", async () => {
    const { headers, text } = await through(PROXIED, { origin: "http://lab:3000", "next-action": "any" });
    expect(headers["content-type"]).toBe("text/plain");
    expect(text).toMatch(/^Refused: .* at https:\/\/team\.example\.$/);
  });

  it("refuses TRACE, on which Next fails", async () => expect((await through(ALONE, {}, "TRACE")).status).toBe(405));

  it("believes only the address that a proxy added, and none without one", async () => {
    const claims = { "x-forwarded-for": "198.51.100.1, 192.0.2.7", [CLIENT_HEADER]: "x", [ORIGIN_HEADER]: "x" };
    expect((await through(PROXIED, claims)).json()).toMatchObject({
      [CLIENT_HEADER]: "192.0.2.7",
      [ORIGIN_HEADER]: "https://team.example",
    });
    expect((await through(OPEN, claims)).json()[CLIENT_HEADER]).toBe("127.0.0.1");
  });

  it("sends a policy with a new nonce each time, and asks for HTTPS only where there is some", async () => {
    const [plain, secure] = [(await through(ALONE, {})).headers, (await through(PROXIED, {})).headers];
    expect(plain["content-security-policy"]).toMatch(/script-src 'self' 'nonce-[^']+';.*frame-ancestors 'none'/);
    expect(plain["content-security-policy"]).not.toBe(secure["content-security-policy"]);
    expect(plain).toMatchObject({ "x-content-type-options": "nosniff", "referrer-policy": "same-origin" });
    expect([plain, secure].map((headers) => "strict-transport-security" in headers)).toEqual([false, true]);
  });
});

it("takes a public address only without a path", () => {
  expect(parseSettings({ EQUIPOISE_PUBLIC_URL: "HTTPS://Team.example:443/" }).publicUrl).toBe("https://team.example");
  for (const given of ["team.example", "https://team.example/app", "https://me:secret@team.example"])
    expect(() => parseSettings({ EQUIPOISE_PUBLIC_URL: given })).toThrow("EQUIPOISE_PUBLIC_URL: Give an address");
});

it("leads only to our own pages after signing in", () => {
  expect(ownPath("/debates?q=a#b")).toBe("/debates?q=a#b");
  for (const asked of [
    "//elsewhere.example",
    "/\\elsewhere.example",
    "/.//elsewhere.example",
    "https://elsewhere.example",
    "javascript:1",
  ])
    expect(ownPath(asked)).toBe("/");
});
