import { Keyboard, LogOut } from "lucide-react";
import { type ReactNode, useState } from "react";
import { NavLink } from "react-router";
import { useSignOut, useUser } from "../../account/session.ts";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { SECTIONS, staffPages } from "../pages.ts";
import { Activity } from "./activity.tsx";
import { useGoToKeys } from "./go-to-keys.ts";
import { ShortcutsDialog } from "./shortcuts-dialog.tsx";

export function Navigation({ onFollow }: { onFollow: () => void }): ReactNode {
  const user = useUser();
  const signOut = useSignOut();
  const [helpOpen, setHelpOpen] = useState(false);
  const links = staffPages.flatMap(({ path, link, load }) =>
    link && (!link.adminOnly || user?.role === "admin")
      ? [{ ...link, load, to: path ? `/staff/${path}` : "/staff" }]
      : [],
  );
  useGoToKeys(links);
  useShortcuts({ "?": () => setHelpOpen(true) });
  return (
    <>
      <nav aria-label="Main">
        {SECTIONS.map((section) => (
          <ul key={section} className="nav-section" aria-label={section}>
            {links
              .filter((link) => link.section === section)
              .map(({ to, label, icon: Icon, load }) => (
                <li key={to}>
                  <NavLink to={to} end={to === "/staff"} onClick={onFollow} onPointerEnter={load}>
                    <Icon /> {label}
                  </NavLink>
                </li>
              ))}
          </ul>
        ))}
        <div className="nav-gap">
          <Activity />
        </div>
        <div className="nav-account">
          <span title={user?.email}>{user?.name}</span>
          <button
            type="button"
            className="button quiet icon wide-only"
            aria-label="Keyboard shortcuts"
            title="Keyboard shortcuts (?)"
            onClick={() => setHelpOpen(true)}
          >
            <Keyboard />
          </button>
          <button
            type="button"
            className="button quiet icon"
            aria-label="Sign out"
            title="Sign out"
            onClick={() => signOut.mutate()}
          >
            <LogOut />
          </button>
        </div>
      </nav>
      {helpOpen && <ShortcutsDialog links={links} onClose={() => setHelpOpen(false)} />}
    </>
  );
}
