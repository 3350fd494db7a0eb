import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { makeCertificate } from "./certificate";

export interface TlsProxy {
  url: string;
  /** The dashboard is named later, since it must know `url` to start. */
  passTo(origin: string): void;
  close(): void;
}

/** A reverse proxy that ends HTTPS. As nginx does by default, it puts the target's own name in the Host header. */
export async function startTlsProxy(): Promise<TlsProxy> {
  let target = "";
  const server = https.createServer(makeCertificate(), (request, response) => {
    const { host: _host, ...passed } = request.headers;
    const headers = { ...passed, "x-forwarded-for": request.socket.remoteAddress, "x-forwarded-proto": "https" };
    const onward = http.request(`${target}${request.url}`, { method: request.method, headers, agent: false });
    onward.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)));
    request.pipe(onward).on("error", () => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `https://localhost:${(server.address() as AddressInfo).port}`,
    passTo: (origin) => void (target = origin),
    close: () => server.close().closeAllConnections(),
  };
}
