import { createRequire } from "node:module";
import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import { packageFile } from "../io/package-file.ts";
import type { Route } from "./route.ts";

export type ApiDocument = ReturnType<OpenAPIHono["getOpenAPI31Document"]>;

const refusal = z.object({ error: z.string() }).meta({ id: "Error" });
const BYTES = { schema: { type: "string", format: "binary" } } as const;

export function describeApi(routes: readonly Route[]): ApiDocument {
  const api = new OpenAPIHono();
  const registry = api.openAPIRegistry;
  registry.registerComponent("securitySchemes", "apiKey", { type: "http", scheme: "bearer" });
  registry.registerComponent("securitySchemes", "session", { type: "apiKey", in: "cookie", name: "shelfmark_session" });
  for (const { name, tag, contract } of routes) {
    const [method, path] = name.split(" ");
    const { summary, roles, params, query, body, upload, response } = contract;
    const sent = body
      ? { "application/json": { schema: body } }
      : upload
        ? { "application/octet-stream": BYTES }
        : undefined;
    const content =
      typeof response === "string" ? { [response]: BYTES } : response && { "application/json": { schema: response } };
    registry.registerPath({
      method: method.toLowerCase() as RouteConfig["method"],
      path,
      summary,
      description: roles === "anyone" ? "Open to anyone." : `For ${roles.join(", ")}.`,
      tags: [tag],
      security: roles === "anyone" ? [] : [{ apiKey: [] }, { session: [] }],
      request: { params, query, body: sent && { required: true, content: sent } },
      responses: {
        [content ? 200 : 204]: { description: "Done.", content },
        "4XX": { description: "Refused.", content: { "application/json": { schema: refusal } } },
      },
    });
  }
  const { version } = createRequire(import.meta.url)(packageFile("package.json"));
  return api.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "Shelfmark", version } });
}
