import { Camera, Folder, type LucideIcon, Search, SlidersHorizontal, UserRound } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import { useApi } from "../../api/hooks.ts";
import { submitted } from "../../ui/field.tsx";
import { useWords } from "../words/language.tsx";
import { AdvancedSearch } from "./advanced-search.tsx";
import { searchUrl, useSearchState } from "./search-url.ts";
import "./search-box.css";

interface Choice {
  icon: LucideIcon;
  text: string;
  url: string;
}

export function SearchBox(): ReactNode {
  const words = useWords();
  const navigate = useNavigate();
  const state = useSearchState();
  const { key: visit } = useLocation();
  const [typed, setTyped] = useState(state.q ?? "");
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const [advanced, setAdvanced] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();
  // biome-ignore lint/correctness/useExhaustiveDependencies: each visit shows its own query, also an equal one
  useEffect(() => setTyped(state.q ?? ""), [visit]);

  const wanted = open && typed.trim().length > 1;
  const { data } = useApi(
    "GET /api/archive/suggestions",
    { query: { q: typed } },
    { enabled: wanted, placeholderData: (earlier) => earlier },
  );
  const choices: Choice[] =
    wanted && data
      ? [
          ...data.queries.map((q) => ({ icon: Search, text: q, url: searchUrl({ ...state, q }) })),
          ...data.categories.map(({ key, path }) => ({
            icon: Folder,
            text: path.replaceAll(" > ", " › "),
            url: searchUrl({ category: key }),
          })),
          ...data.creators.map((name) => ({
            icon: UserRound,
            text: name,
            url: searchUrl({ filter: [`creator=${name}`] }),
          })),
        ]
      : [];
  const go = (url: string): void => {
    // Also puts a phone's keyboard away.
    input.current?.blur();
    navigate(url);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: choices.length }[event.key];
    if (choices.length === 0 || (!step && event.key !== "Escape")) return;
    event.preventDefault();
    if (step) setActive(((active + 1 + step) % (choices.length + 1)) - 1);
    else setOpen(false);
  };

  return (
    <search className="archive-search">
      <form onSubmit={submitted(() => go(choices[active]?.url ?? searchUrl({ ...state, q: typed.trim() })))}>
        <Search />
        <input
          ref={input}
          type="text"
          enterKeyHint="search"
          role="combobox"
          aria-label={words.search}
          aria-autocomplete="list"
          aria-expanded={choices.length > 0}
          aria-controls={listId}
          aria-activedescendant={choices[active] && `${listId}-${active}`}
          placeholder={words.searchPlaceholder}
          autoComplete="off"
          maxLength={500}
          value={typed}
          onChange={(event) => {
            setTyped(event.target.value);
            setOpen(true);
            setActive(-1);
          }}
          onKeyDown={onKeyDown}
          onBlur={() => setOpen(false)}
        />
        <button
          type="button"
          className="button quiet icon"
          aria-label={words.searchByPicture}
          title={words.searchByPicture}
          onClick={() => go("/archive/by-picture")}
        >
          <Camera />
        </button>
        <button
          type="button"
          className="button quiet icon"
          aria-label={words.advancedSearch}
          title={words.advancedSearch}
          onClick={() => setAdvanced(true)}
        >
          <SlidersHorizontal />
        </button>
      </form>
      <div id={listId} role="listbox" aria-label={words.suggestions} hidden={choices.length === 0}>
        {choices.map(({ icon: Icon, text, url }, at) => (
          <div
            key={url}
            id={`${listId}-${at}`}
            role="option"
            tabIndex={-1}
            aria-selected={at === active}
            onMouseDown={(event) => {
              event.preventDefault();
              go(url);
            }}
          >
            <Icon />
            {text}
          </div>
        ))}
      </div>
      {advanced && <AdvancedSearch start={{ ...state, q: typed }} onClose={() => setAdvanced(false)} />}
    </search>
  );
}
