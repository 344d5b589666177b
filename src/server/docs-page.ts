import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import { z } from "zod";
import type { Route } from "./route.ts";

type Schema = z.core.JSONSchema.JSONSchema;

const STYLE = `:root{color-scheme:light dark;font:16px/1.5 system-ui,sans-serif}main{max-width:56rem;margin:auto;padding:1rem}
details{border-top:1px solid #8884;padding:.5rem 0}summary{cursor:pointer}summary code{font-weight:600;margin-right:.5rem}
pre{white-space:pre-wrap;background:#8881;padding:.75rem;border-radius:6px;margin:0}h3{font-size:.9rem;margin:.75rem 0 .25rem}`;
const POLICY = `default-src 'none'; style-src 'sha256-${createHash("sha256").update(STYLE).digest("base64")}'; frame-ancestors 'none'`;

/** A schema as a programmer would write its type. */
function outline(schema: Schema, root: Schema, indent = ""): string {
  const inner = (part: unknown, deeper = indent): string => outline(part as Schema, root, deeper);
  if (schema.$ref) return inner(root.$defs?.[schema.$ref.slice("#/$defs/".length)] ?? {});
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.map((choice) => inner(choice)).join(" | ");
  if (schema.enum || schema.const !== undefined)
    return (schema.enum ?? [schema.const]).map((value) => JSON.stringify(value)).join(" | ");
  if (schema.items) return `[${inner(schema.items)}]`;
  if (!schema.properties) return String(schema.type ?? "any");
  const lines = Object.entries(schema.properties).map(([name, part]) => {
    const { description } = part as Schema;
    return `${indent}  ${name}${schema.required?.includes(name) ? "" : "?"}: ${inner(part, `${indent}  `)}${description ? `  // ${description}` : ""}\n`;
  });
  return `{\n${lines.join("")}${indent}}`;
}

function part(title: string, schema: z.ZodType | string | undefined, io: "input" | "output"): unknown {
  if (!schema) return "";
  const json = typeof schema === "string" ? undefined : z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return html`<h3>${title}</h3><pre>${json ? outline(json, json) : schema}</pre>`;
}

export async function docsPage(routes: readonly Route[]): Promise<Response> {
  const entry = ({ name, contract: { summary, roles, query, body, upload, response } }: Route): unknown => html`
    <details><summary><code>${name}</code> ${summary}</summary>
    <p>For ${roles === "anyone" ? roles : roles.join(", ")}.</p>
    ${part("Query", query, "input")}${part("Body", upload ? `The file's bytes, up to ${upload / 1e6} MB` : body, "input")}
    ${part("Answer", response ?? "204, with no body", "output")}</details>`;
  const tags = [...new Set(routes.map(({ tag }) => tag))];
  const page = await html`<!doctype html><html lang="en"><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1"><title>Shelfmark API</title><style>${raw(STYLE)}</style>
    <main><h1>Shelfmark API</h1>
    <p>Send <code>Authorization: Bearer KEY</code>. A refusal has a 4xx status and the body <code>{"error": "…"}</code>.
    Tools can read the <a href="/api/openapi.json">OpenAPI document</a>.</p>
    ${tags.map((tag) => html`<h2>${tag}</h2>${routes.filter((route) => route.tag === tag).map(entry)}`)}</main></html>`;
  return new Response(String(page), {
    headers: { "content-type": "text/html; charset=utf-8", "content-security-policy": POLICY },
  });
}
