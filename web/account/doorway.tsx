import type { ReactNode } from "react";
import { Logo } from "../ui/logo.tsx";
import { useTitle } from "../ui/page.tsx";
import "./doorway.css";

/** The frame of the pages that come before the app: one card in the middle of the screen. */
export function Doorway({ title, children }: { title: string; children: ReactNode }): ReactNode {
  useTitle(title);
  return (
    <main className="doorway">
      <Logo />
      <div className="card stack">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
