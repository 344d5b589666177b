import { Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { isInputError } from "../catalog/errors.ts";
import { ConflictError, NotFoundError, OutageError, ThrottledError } from "../collection/errors.ts";
import { dispatch } from "./dispatch.ts";
import { JSON_HEADERS, originGuard } from "./guards.ts";
import { measured } from "./metrics.ts";
import type { Services } from "./route.ts";
import { ROUTES } from "./routes.ts";
import { withoutUploadPaths } from "./views/job.ts";
import { serveWebApp } from "./web-app.ts";

function statusOf(error: Error): number {
  if (error instanceof HTTPException) return error.status;
  if (error instanceof NotFoundError) return 404;
  if (error instanceof ConflictError) return 409;
  if (error instanceof ThrottledError) return 429;
  if (error instanceof OutageError) return 503;
  return isInputError(error) ? 400 : 500;
}

function refusal(status: number, error: string): Response {
  return new Response(JSON.stringify({ error }), { status, headers: { ...JSON_HEADERS } });
}

export function createApp(services: Services): Hono {
  const app = new Hono();
  app.use(originGuard(services.publicUrl));
  for (const route of ROUTES) {
    const [method, path] = route.name.split(" ");
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), measured(route.name, dispatch(route, services), statusOf));
  }
  app.get("*", (http, next) => (http.req.path.startsWith("/api/") ? next() : serveWebApp(http)));
  app.notFound(() => refusal(404, "There is no such route. They are listed at /api/docs."));
  app.onError((error, http) => {
    const status = statusOf(error);
    if (status < 500) return refusal(status, withoutUploadPaths(error.message, services.collection));
    services.runtime.notice(`${http.req.method} ${http.req.path} failed: ${error.stack}`);
    if (status === 503) return refusal(status, "The database does not answer just now. Try again in a moment.");
    return refusal(500, "Something went wrong on the server. Its log says what.");
  });
  return app;
}
