import { classifyRequest } from "../classify.ts";
import { SERVICE } from "../contracts/service.ts";
import { docsPage } from "../docs-page.ts";
import { metrics } from "../metrics.ts";
import { implement, type Route } from "../route.ts";

/** `all` gives every route, these included. */
export function serviceRoutes(all: () => readonly Route[]): Route[] {
  let document: Promise<string> | undefined;
  return implement("Service", SERVICE, {
    "POST /api/classify": (call) => classifyRequest(call, call.body),
    async "GET /api/health"({ collection, recent }) {
      await recent.get("health", () => collection.revision());
      return { status: "ok" as const };
    },
    "GET /api/metrics": ({ collection }) => metrics(collection),
    async "GET /api/openapi.json"() {
      document ??= import("../openapi.ts").then(({ describeApi }) => JSON.stringify(describeApi(all())));
      return new Response(await document, { headers: { "content-type": "application/json" } });
    },
    "GET /api/docs": () => docsPage(all()),
  });
}
