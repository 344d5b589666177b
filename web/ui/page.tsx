import { type ReactNode, useEffect } from "react";
import "./page.css";

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Shelfmark`;
  }, [title]);
}

interface PageProps {
  title: string;
  /** One sentence under the heading. */
  lead?: ReactNode;
  actions?: ReactNode;
  width?: "narrow" | "normal" | "full";
  children: ReactNode;
}

/** A page's heading, its title in the browser, and its content as a stack. */
export function Page({ title, lead, actions, width = "normal", children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <div className={`page stack ${width}-page`}>
      <div className="page-heading">
        <div>
          <h1>{title}</h1>
          {lead && <p className="soft">{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
