import { Readable } from "node:stream";
import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { InputError } from "../catalog/errors.ts";

const LARGEST_JSON = 4e6;

function tooLarge(limit: number): HTTPException {
  return new HTTPException(413, { message: `The body is over the limit of ${limit / 1e6} MB.` });
}

/** Reads Node's own stream where there is one: making a web `Request` of it costs more than sorting a title. */
export async function readJson(http: Context): Promise<unknown> {
  if (Number(http.req.header("content-length")) > LARGEST_JSON) throw tooLarge(LARGEST_JSON);
  const stream =
    (http.env as HttpBindings | undefined)?.incoming ??
    Readable.from((http.req.raw.body as AsyncIterable<Uint8Array> | null) ?? []);
  const chunks: Uint8Array[] = [];
  await new Promise((resolve, reject) => {
    let size = 0;
    stream.on("data", (chunk: Uint8Array) => {
      size += chunk.length;
      if (size > LARGEST_JSON) reject(tooLarge(LARGEST_JSON));
      else chunks.push(chunk);
    });
    stream.on("end", resolve).on("error", () => reject(new InputError("The body was cut short.")));
  });
  try {
    // Trimming also drops a byte-order mark.
    return JSON.parse(Buffer.concat(chunks).toString().trim() || "{}");
  } catch {
    throw new InputError("The body is not JSON.");
  }
}

/** Makes the request's body fail past the limit, whether or not it states its length. */
export function limitBody(http: Context, limit: number): void {
  const length = http.req.header("content-length");
  if (Number(length) > limit) throw tooLarge(limit);
  const { body, method, headers, url } = http.req.raw;
  if (!body || length !== undefined) return;
  let size = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      size += chunk.length;
      if (size > limit) throw tooLarge(limit);
      stream.enqueue(chunk);
    },
  });
  http.req.raw = new Request(url, { method, headers, body: body.pipeThrough(counter), duplex: "half" } as RequestInit);
}
