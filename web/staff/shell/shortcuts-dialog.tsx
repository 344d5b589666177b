import { Fragment, type ReactNode } from "react";
import { Dialog } from "../../ui/dialog.tsx";

type Shortcut = [keys: string[], does: string];

const DECIDING: Shortcut[] = [
  [["1–5"], "Choose that candidate"],
  [["Enter"], "Choose the first candidate"],
  [["/"], "Search all categories"],
  [["S"], "Skip for now"],
  [["U"], "Undo the last decision"],
];

const GRIDS: Shortcut[] = [
  [["←", "↑", "↓", "→"], "Move"],
  [["Space"], "Select or leave out"],
  [["C"], "Confirm the selected items"],
  [["/"], "Put them in another category"],
];

function Shortcuts({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }): ReactNode {
  return (
    <section className="stack tight">
      <h3>{title}</h3>
      <dl className="facts">
        {shortcuts.map(([keys, does]) => (
          <Fragment key={does}>
            <dt className="row">
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}

interface ShortcutsDialogProps {
  links: readonly { key?: string; label: string }[];
  onClose: () => void;
}

export function ShortcutsDialog({ links, onClose }: ShortcutsDialogProps): ReactNode {
  const pages = links.flatMap(({ key, label }): Shortcut[] => (key ? [[["G", key.toUpperCase()], label]] : []));
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose} wide>
      <div className="columns">
        <div className="stack">
          <Shortcuts title="Review, audit and doubtful labels" shortcuts={DECIDING} />
          <Shortcuts title="Groups" shortcuts={GRIDS} />
        </div>
        <Shortcuts title="Go to" shortcuts={pages} />
      </div>
    </Dialog>
  );
}
