import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useApi } from "../../api/hooks.ts";
import type { Output } from "../../api/routes.ts";
import { Check } from "../../ui/field.tsx";
import { Loaded } from "../../ui/states.tsx";
import { useWords } from "../words/language.tsx";
import { PERSONAL } from "./saved-search-dialog.tsx";
import "./preferred-categories.css";

export function PreferredCategories({ profile }: { profile: Output<"GET /api/archive/profile"> }): ReactNode {
  const words = useWords();
  const add = useAction("PUT /api/archive/profile/categories/{key}", { refreshes: PERSONAL });
  const drop = useAction("DELETE /api/archive/profile/categories/{key}", { refreshes: PERSONAL });
  // A box follows the click at once, and goes back if the server refuses.
  const isChosen = (key: number): boolean => {
    const pending = [add, drop].find(({ isPending, variables }) => isPending && variables.params.key === key);
    return pending ? pending === add : profile.categories.some((category) => category.key === key);
  };
  const toggle = (key: number): void => (isChosen(key) ? drop : add).mutate({ params: { key } });
  const shown = (path: string): string => path.replaceAll(" > ", " › ");
  return (
    <section className="card stack">
      <div>
        <h2>{words.myCategories}</h2>
        <p className="soft">{words.myCategoriesHint}</p>
      </div>
      <Loaded query={useApi("GET /api/archive/categories")}>
        {({ categories }) =>
          categories.length === 0 ? (
            <p className="soft">{words.noCategories}</p>
          ) : (
            <div className="category-choices">
              {categories.map(({ key, name, children }) => (
                <fieldset key={key} aria-label={name}>
                  <Check label={name} checked={isChosen(key)} onChange={() => toggle(key)} />
                  {children.map((child) => (
                    <Check
                      key={child.key}
                      label={child.name}
                      checked={isChosen(key) || isChosen(child.key)}
                      disabled={isChosen(key)}
                      onChange={() => toggle(child.key)}
                    />
                  ))}
                </fieldset>
              ))}
            </div>
          )
        }
      </Loaded>
      {profile.categories.length > 0 && (
        <div className="row">
          {profile.categories.map(({ key, path }) => (
            <button
              key={key}
              type="button"
              className="chip active"
              aria-label={`${words.remove}: ${shown(path)}`}
              onClick={() => toggle(key)}
            >
              {shown(path)}
              <X />
            </button>
          ))}
        </div>
      )}
      {profile.suggested.length > 0 && (
        <div className="stack tight">
          <h3>{words.suggested}</h3>
          <div className="row">
            {profile.suggested.map(({ key, path }) => (
              <button key={key} type="button" className="chip" onClick={() => toggle(key)}>
                <Plus />
                {shown(path)}
              </button>
            ))}
          </div>
        </div>
      )}
    </section>
  );
}
