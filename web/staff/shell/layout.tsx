import { Menu, X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { Link, Outlet, ScrollRestoration, useLocation } from "react-router";
import { RequireRole } from "../../account/require-role.tsx";
import { Logo } from "../../ui/logo.tsx";
import { Toasts } from "../../ui/toasts.tsx";
import { Unsaved } from "../deciding/unsaved.tsx";
import { Navigation } from "./navigation.tsx";
import "./layout.css";

function Frame(): ReactNode {
  const { pathname } = useLocation();
  const [menuOpen, setMenuOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  // Focus left on a link in the navigation would take the Enter key from the page that it opened.
  // biome-ignore lint/correctness/useExhaustiveDependencies: runs for each new page
  useLayoutEffect(() => {
    setMenuOpen(false);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [pathname]);
  return (
    <div className="staff">
      <a className="button skip-link" href="#content">
        Skip to content
      </a>
      <header className="sidebar" data-open={menuOpen}>
        <div className="sidebar-top">
          <Link to="/staff">
            <Logo />
          </Link>
          <button
            type="button"
            className="button quiet icon"
            aria-label="Menu"
            aria-expanded={menuOpen}
            onClick={() => setMenuOpen(!menuOpen)}
          >
            {menuOpen ? <X /> : <Menu />}
          </button>
        </div>
        <Navigation onFollow={() => setMenuOpen(false)} />
      </header>
      <main id="content" ref={main} tabIndex={-1}>
        <Outlet />
        <Unsaved />
      </main>
      <Toasts />
      <ScrollRestoration />
    </div>
  );
}

export function StaffLayout(): ReactNode {
  return (
    <RequireRole roles={["admin", "staff"]}>
      <Frame />
    </RequireRole>
  );
}
