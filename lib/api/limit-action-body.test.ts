import { once } from "node:events";
import http from "node:http";
import { afterAll, expect, it } from "vitest";
import { limitActionBody } from "./limit-action-body";

const server = http.createServer((request, response) => {
  limitActionBody(request, response);
  let length = 0;
  // Like Next, it starts to read a little later.
  setImmediate(() =>
    request.on("data", (chunk) => (length += chunk.length)).on("end", () => response.end(`${length}`)),
  );
});
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => void server.close());

async function callAction(body) {
  const url = `http://127.0.0.1:${server.address().port}`;
  const response = await fetch(url, { method: "POST", headers: { "next-action": "1" }, body });
  return [response.status, await response.text()];
}

it("refuses the arguments of an action that hold too many objects", async () => {
  expect(await callAction(`[${"{},".repeat(1e6)}{}]`)).toEqual([413, expect.stringContaining("1,000,000 lists")]);
});

it("passes others on whole, and counts nothing inside a string", async () => {
  const body = JSON.stringify([`"${"{".repeat(1.1e6)}`, {}]);
  expect(await callAction(body)).toEqual([200, `${body.length}`]);
});

it("counts a form's fields, and not its files", async () => {
  const many = `[${"{},".repeat(1.2e6)}{}]`;
  for (const [value, status] of [
    [many, 413],
    [new File([many], "book.txt"), 200],
  ]) {
    const form = new FormData();
    form.set("0", value);
    expect((await callAction(form))[0]).toBe(status);
  }
});
