import { Refused, Unreachable } from "./errors.ts";
import type { Input, Output, Route } from "./routes.ts";

interface Parts {
  params?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
}

/** A route's input, which may be left out when all of it is optional. */
export type Arguments<R extends Route, Options> =
  object extends Input<R> ? [input?: Input<R>, options?: Options] : [input: Input<R>, options?: Options];

/** The address of a route, for a link or a picture. */
export function urlOf<R extends Route>(route: R, input: Omit<Input<R>, "body">): string {
  const { params = {}, query = {} } = input as Parts;
  const path = route.split(" ")[1].replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(params[name])));
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    for (const one of [value].flat())
      if (one !== undefined && one !== null && one !== "") search.append(name, String(one));
  }
  return search.size > 0 ? `${path}?${search}` : path;
}

function payload(body: unknown): RequestInit {
  if (body === undefined || body instanceof FormData) return { body };
  if (body instanceof Blob) return { body, headers: { "content-type": "application/octet-stream" } };
  return { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
}

/** Calls a route: `api("GET /api/items/{id}", { params: { id } })`. Throws `Refused` or `Unreachable`. */
export async function api<R extends Route>(
  route: R,
  ...[input, options]: Arguments<R, Pick<RequestInit, "signal" | "keepalive">>
): Promise<Output<R>> {
  const given = (input ?? {}) as Input<R>;
  const request = { method: route.split(" ")[0], ...payload((given as Parts).body), ...options };
  const response = await fetch(urlOf(route, given), request).catch((cause: Error) => {
    throw options?.signal?.aborted ? cause : new Unreachable(cause.message, { cause });
  });
  const answer = response.headers.get("content-type")?.includes("json") ? await response.json() : null;
  if (!response.ok) throw new Refused(response.status, answer?.error ?? `The server answered ${response.status}.`);
  return answer;
}
