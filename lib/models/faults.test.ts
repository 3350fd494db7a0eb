import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { makeCertificate } from "@/testing/certificate";
import { eventStream, SILENCE, streamedEvents, TEST_KEYS } from "@/testing/stand-in-server";
import { failure, withGateway } from "@/testing/test-gateway";
import { retryAfterMs } from "./error-response";

const bed = withGateway();
const { complete, gateway, inTurn } = bed;

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

describe.each(["anthropic:m", "openai:m"])("faults through %s", (model) => {
  it.each([
    ...[408, 409, 429, 500, 529].map((status) => failure(status)),
    "reset",
    failure(200),
    { status: 200, body: "<html>Sign in</html>" },
  ])("retries %j in one layer, and records it", async (fault) => {
    inTurn(fault);
    expect(await complete(model)).toMatchObject({ text: "Hello." });
    expect([bed.server.calls.length, bed.faults.length]).toEqual([2, 1]);
  });

  it("waits as long as the server asks", async () => {
    inTurn(failure(429, {}, { "retry-after-ms": "60" }));
    const startedAt = performance.now();
    await complete(model);
    expect([bed.faults[0].details.retryAfterMs, performance.now() - startedAt >= 59]).toEqual([60, true]);
  });

  it("retries a time-out, and asks for a pause when the tries run out", async () => {
    bed.server.follow(() => SILENCE);
    await expect(complete(model, {}, { through: gateway({}, 100) })).rejects.toMatchObject({
      remedy: "pause",
      message: expect.stringMatching(/After 3 tries.*EQUIPOISE_TIMEOUT_SECONDS/),
    });
    expect(bed.faults.map(({ details }) => details.cost)).toEqual(Array(3).fill("unknown"));
  });

  it.each([
    [failure(401), "pause", /Check \w+_API_KEY/],
    [failure(404), "pause", /Check the model id/],
    [failure(429, { type: "insufficient_quota" }), "pause", /out of credit/],
    [failure(403), "pause", /Check \w+_API_KEY/],
    [failure(403, { message: "Your request was flagged, and your organization is suspended." }), "pause", /on hold/],
    [failure(402, { type: "billing_error" }), "pause", /out of credit/],
    [failure(400, { message: "You have reached your specified API usage limits." }), "pause", /spend limit. Raise it/],
    [failure(429, { details: { error_code: "enforced_spend_limit_reached" } }), "pause", /spend limit/],
    [failure(400, { details: { error_code: "organization_on_hold" } }), "pause", /on hold. Settle/],
    [failure(400, { message: "This organization has been disabled." }), "pause", /on hold/],
    [failure(400, { message: "The anthropic-workspace-id header is required." }), "pause", /ANTHROPIC_WORKSPACE_ID/],
    [{ status: 422, body: { detail: "A bare complaint" } }, "fail", /A bare complaint/],
    [failure(400), "fail", /rejected the request/],
  ])("does not retry %j", async (fault, remedy, message) => {
    inTurn(fault);
    await expect(complete(model)).rejects.toMatchObject({ remedy, message: expect.stringMatching(message) });
    expect(bed.server.calls).toHaveLength(1);
  });

  it("keeps a key or an address that the server echoes out of the message", async () => {
    inTurn(failure(401, { message: `Bad key ${TEST_KEYS[model.split(":")[0]]} at ${bed.server.url}` }));
    await expect(complete(model)).rejects.toThrow("Bad key [key] at http://[address]");
  });
});

it("reads retry-after as seconds or as a date", () => {
  const after = (value) => retryAfterMs(new Headers({ "retry-after": value }), Date.parse("2026-01-01T00:00:00Z"));
  expect(["2", "Thu, 01 Jan 2026 00:00:05 GMT", "soon"].map(after)).toEqual([2000, 5000, null]);
});

describe("a reply that is not known to be whole", () => {
  const chat = (finish_reason) => ({
    choices: [{ message: { content: "Ye" }, finish_reason }],
    usage: { prompt_tokens: 90, completion_tokens: 7 },
  });

  it.each([
    [
      "anthropic",
      { content: [], stop_reason: "schema_enforcement_failed", usage: { input_tokens: 90, output_tokens: 7 } },
    ],
    ["standin", chat("insufficient_system_resource")],
    ["standin", chat("error")],
    ["standin", { error: { message: "Upstream died." }, usage: chat().usage }],
  ])("is %s's fault, and keeps its count of tokens: %j", async (provider, body) => {
    inTurn({ status: 200, body });
    expect((await complete(`${provider}:m`)).text).toBe("Hello.");
    expect(bed.faults).toMatchObject([{ remedy: "retry", details: { cost: { input: 90, output: 7 } } }]);
  });

  it.each([
    ["ends early", streamedEvents("Half").slice(0, 3)],
    [
      "ends in an error",
      [
        ...streamedEvents("Half").slice(0, 3),
        { type: "error", error: { type: "overloaded_error", message: "Overloaded" } },
      ],
    ],
  ])("is a fault of unknown cost when its stream %s", async (_, events) => {
    inTurn(eventStream(events));
    expect((await complete("anthropic:m", { sampling: { maxTokens: 64_000 } })).text).toBe("Hello.");
    expect(bed.faults).toMatchObject([{ remedy: "retry", details: { cost: "unknown" } }]);
  });
});

describe("a 400", () => {
  it.each([
    [{ temperature: 0.2 }, "Unsupported value: 'temperature'", "temperature"],
    [{ temperature: 0.2 }, "`temperature` may only be set to 1 when thinking is enabled.", "temperature"],
    [{ effort: "max" }, "output_config.effort: this model does not support it", "effort"],
    [{ effort: "low" }, '"llama3" does not support thinking', "effort"],
    [{ extra: { seed: 1, service_tier: "flex" } }, "Invalid service_tier argument", "extra.service_tier"],
  ])("for %j pauses, until the user waives it", async (sampling, message, waiver) => {
    const isSent = ({ body }) => /"(temperature|effort|service_tier)"/.test(JSON.stringify(body));
    bed.server.follow((call) => (isSent(call) ? failure(400, { message }) : { text: "Hello." }));
    await expect(complete("anthropic:m", { sampling })).rejects.toMatchObject({ remedy: "pause", details: { waiver } });
    if (waiver === "temperature") expect(bed.server.calls).toHaveLength(1);
    const { sent } = await complete("anthropic:m", { sampling }, { waivers: [waiver] });
    expect(sent).toEqual({ sampling: sampling.extra ? { extra: { seed: 1 } } : {}, hasFormat: true });
  });

  it.each([
    "Generated JSON does not match the expected schema. Please adjust your prompt.",
    "Something about a schema went wrong this once.",
  ])("keeps the schema after: %s", async (message) => {
    inTurn(failure(400, { message }));
    await complete("standin:m").catch(() => null);
    await complete("standin:m");
    expect(bed.server.calls.map(({ schema }) => schema !== undefined)).toEqual([true, true]);
  });
});

describe.each([
  ["anthropic", "ANTHROPIC_BASE_URL"],
  ["standin", "EQUIPOISE_PROVIDER_STANDIN_URL"],
])("the network to %s", (provider, setting) => {
  const call = (settings) => complete(`${provider}:m`, {}, { through: gateway(settings) });

  /** It sends every tunnel to the stand-in, whatever name is asked for. */
  async function startProxy() {
    const asked = [];
    const proxy = http.createServer().on("connect", (request, near) => {
      asked.push(request.url);
      const far = net.connect(new URL(bed.server.url).port, "127.0.0.1", () => near.write("HTTP/1.1 200 OK\r\n\r\n"));
      far
        .on("error", () => near.destroy())
        .pipe(near)
        .on("error", () => far.destroy())
        .pipe(far);
    });
    return { asked, address: `127.0.0.1:${await listening(proxy)}` };
  }

  it("goes through the proxy, except to this computer", async () => {
    const { asked, address } = await startProxy();
    await call({ HTTP_PROXY: address });
    expect(asked).toEqual([]);
    expect((await call({ HTTP_PROXY: address, NO_PROXY: "other.test", [setting]: "http://models.test" })).text).toBe(
      "Hello.",
    );
    expect(asked).toEqual(["models.test:80"]);
  });

  it("names a proxy that wants a password", async () => {
    const proxy = http.createServer().on("connect", (_, socket) => socket.end("HTTP/1.1 407 No\r\n\r\n"));
    const settings = { HTTPS_PROXY: `http://127.0.0.1:${await listening(proxy)}`, [setting]: "https://models.test" };
    await expect(call(settings)).rejects.toThrow("The proxy refused. Check the user name and password in HTTPS_PROXY.");
  });

  it("names a certificate that is not trusted, and does not try again", async () => {
    const port = await listening(https.createServer(makeCertificate()));
    await expect(call({ [setting]: `https://127.0.0.1:${port}` })).rejects.toThrow(/not trusted.*NODE_EXTRA_CA_CERTS/);
    expect(bed.faults).toHaveLength(1);
  });

  it("names a server that speaks no TLS, and one that is not running, neither of which is charged", async () => {
    await expect(call({ [setting]: bed.server.url.replace("http", "https") })).rejects.toThrow("does not speak TLS");
    const gone = net.createServer();
    const port = await listening(gone);
    gone.close();
    await expect(call({ [setting]: `http://127.0.0.1:${port}` })).rejects.toThrow("Check that it is running");
    expect(bed.faults.map(({ details }) => details.cost)).toEqual(Array(4).fill(undefined));
  });
});
