import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** What a host has said, such as to wait an hour, is remembered by its port, which the system may hand out again. */
const usedPorts = new Set<number>();

/** Serves on a free loopback port until the running test ends, and lists the paths that were asked for. */
export async function serveOnLoopback(
  handler: RequestListener,
): Promise<{ origin: string; port: number; requests: string[] }> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    handler(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  if (usedPorts.has(port)) return serveOnLoopback(handler);
  usedPorts.add(port);
  return { origin: `http://127.0.0.1:${port}`, port, requests };
}
