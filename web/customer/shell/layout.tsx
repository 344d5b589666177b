import { ReceiptText, ShoppingBasket, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { Link, NavLink, Outlet } from "react-router";
import { RequireRole } from "../../account/require-role.tsx";
import { useSignOut, useUser } from "../../account/session.ts";
import { useApi } from "../../api/hooks.ts";
import { useTexts } from "../../ui/texts.ts";
import { SearchBox } from "../search/search-box.tsx";
import { LanguageSwitch, useWords } from "../words/language.tsx";
import { useArchiveName } from "./archive-name.ts";
import "./layout.css";

function Frame(): ReactNode {
  const words = useWords();
  const signOut = useSignOut("/archive/sign-in");
  const inBasket = useApi("GET /api/archive/basket").data?.lines.length ?? 0;
  const links = [
    { to: "profile", label: words.profile, icon: <UserRound /> },
    { to: "orders", label: words.orders, icon: <ReceiptText /> },
    { to: "basket", label: words.basket, icon: <ShoppingBasket />, count: inBasket },
  ];
  return (
    <div className="customer">
      <a className="button skip-link" href="#content">
        {useTexts().skipToContent}
      </a>
      <header className="customer-header">
        <Link to="/archive" className="archive-name">
          {useArchiveName() || words.home}
        </Link>
        <SearchBox />
        <nav aria-label={words.navigation}>
          {links.map(({ to, label, icon, count }) => (
            <NavLink key={to} to={`/archive/${to}`} className="button quiet">
              {icon}
              <span className="link-label">{label}</span>
              {count ? <span className="basket-count">{count}</span> : null}
            </NavLink>
          ))}
        </nav>
      </header>
      <main id="content" tabIndex={-1}>
        <Outlet />
      </main>
      <footer className="row">
        <LanguageSwitch />
        {useUser()?.role !== "customer" && (
          <Link className="button quiet" to="/staff">
            {words.staffPages}
          </Link>
        )}
        <button type="button" className="button quiet" onClick={() => signOut.mutate()}>
          {words.signOut}
        </button>
      </footer>
    </div>
  );
}

export function CustomerLayout(): ReactNode {
  return (
    <RequireRole roles={["customer", "staff", "admin"]} signInPath="/archive/sign-in">
      <Frame />
    </RequireRole>
  );
}
