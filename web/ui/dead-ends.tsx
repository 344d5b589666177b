import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useRouteError } from "react-router";
import { useTitle } from "./page.tsx";
import { Empty, Failed } from "./states.tsx";
import { useTexts } from "./texts.ts";

export function NotFound(): ReactNode {
  const { notFound, goHome } = useTexts();
  useTitle(notFound);
  const home = (
    <Link className="button" to="/">
      {goHome}
    </Link>
  );
  return <Empty icon={Compass} title={notFound} action={home} />;
}

/** A route's error boundary. Reloading also mends its usual cause: a chunk that an upgrade has replaced. */
export function Crashed(): ReactNode {
  const error = useRouteError();
  return <Failed error={error instanceof Error ? error : new Error(String(error))} retry={() => location.reload()} />;
}
