import { once } from "node:events";
import http from "node:http";
import { expect, test } from "vitest";
import { download, request } from "./request";

test("a request or a download that fails names its cause", async () => {
  const server = http.createServer(({ url }, response) =>
    response
      .writeHead(Number(url.slice(1)))
      .end(url === "/404" ? '{"error": {"message": "No such batch."}}' : "<html>"),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const causes = { 401: "Sign in again", 404: "No such batch.", 413: "too large", 502: "did not answer" };
  for (const [status, cause] of Object.entries(causes))
    for (const send of [request, download]) await expect(send(`${origin}/${status}`)).rejects.toThrow(cause);
  server.close().closeAllConnections();
  await expect(request(`${origin}/200`)).rejects.toThrow("did not answer");
});
