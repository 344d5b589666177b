import { CircleAlert, Inbox, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Unreachable } from "../api/errors.ts";
import { useTexts } from "./texts.ts";
import "./states.css";

export function Loading(): ReactNode {
  return (
    <div className="state loading" role="status">
      <span className="spinner" />
      <span className="soft">{useTexts().loading}</span>
    </div>
  );
}

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
  /** The buttons or links that lead on from here. */
  action?: ReactNode;
}

export function Empty({ icon: Icon = Inbox, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className="state">
      <span className="state-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {children && <p className="soft">{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function ErrorText({ error }: { error: Error }): ReactNode {
  const { unreachable, explain } = useTexts();
  return error instanceof Unreachable ? unreachable : explain(error);
}

/** In place of content that could not be loaded. */
export function Failed({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  const texts = useTexts();
  const action = (
    <button type="button" className="button" onClick={() => retry()}>
      {texts.retry}
    </button>
  );
  return (
    <div role="alert" className="failed">
      <Empty icon={CircleAlert} title={texts.failed} action={action}>
        <ErrorText error={error} />
      </Empty>
    </div>
  );
}

/** Beside a form or a button whose request failed. Nothing while there is no error. */
export function Problem({ error }: { error: Error | null | undefined }): ReactNode {
  if (!error) return null;
  return (
    <p className="notice danger" role="alert">
      <ErrorText error={error} />
    </p>
  );
}

interface Query {
  error: Error | null;
  refetch: () => unknown;
}

/** In place of data that has not come: why not, or that it is on its way. */
export function Pending({ query }: { query: Query }): ReactNode {
  return query.error ? <Failed error={query.error} retry={query.refetch} /> : <Loading />;
}

interface LoadedProps<Data> {
  query: Query & { data: Data | undefined };
  children: (data: Data) => ReactNode;
}

/** A query's loading state, its error state, or its data. Data stays on show when a later refresh fails. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  return query.data === undefined ? <Pending query={query} /> : children(query.data);
}
