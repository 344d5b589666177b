import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../../api/hooks.ts";
import type { Input } from "../../api/routes.ts";
import { CategoryPicker } from "../../ui/category-picker.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { useCategories } from "../parts/categories.ts";
import { STATUS_ORDER, STATUSES } from "../parts/status.tsx";
import { SearchField } from "./search-field.tsx";

type Filter = NonNullable<Input<"GET /api/items">["query"]>;

const NAMES = ["q", "status", "reviewReason", "category", "source", "only"] as const;
const REASONS = { unsure: "Unsure", empty: "Empty", unfamiliar: "Unfamiliar" };
const ONLY = { problems: "With a problem", withdrawn: "Withdrawn" };

/** As the URL has it. The server checks the values. */
export function useFilter(): Filter {
  const [url] = useUrlState<string>();
  return Object.fromEntries(NAMES.flatMap((name) => (url[name] ? [[name, url[name]]] : [])));
}

export function Filters(): ReactNode {
  const [url, setUrl] = useUrlState<(typeof NAMES)[number]>();
  const categories = useCategories();
  const sources = useApi("GET /api/sources").data?.sources ?? [];
  const category = categories.find(({ key }) => String(key) === url.category);
  const select = (name: (typeof NAMES)[number], label: string, any: string, options: string[][]): ReactNode => (
    <select
      aria-label={label}
      value={url[name] ?? ""}
      onChange={({ target }) => setUrl({ ...(name === "status" && { reviewReason: "" }), [name]: target.value })}
    >
      <option value="">{any}</option>
      {options.map(([value, text = value]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  const statuses = STATUS_ORDER.map((status) => [status, STATUSES[status].name]);
  const sourceNames = sources.map(({ name }) => [name]);
  return (
    <search className="row item-filters">
      <SearchField
        label="Search titles and ids"
        value={url.q ?? ""}
        onChange={(q) => setUrl({ q }, { replace: true })}
      />
      {url.category ? (
        <button type="button" className="button" title="Remove this filter" onClick={() => setUrl({ category: "" })}>
          In {category?.name ?? "one category"} <X />
        </button>
      ) : (
        <CategoryPicker
          label="Category"
          hideLabel
          placeholder="Any category"
          categories={categories}
          onPick={({ key }) => setUrl({ category: key })}
        />
      )}
      {select("status", "Status", "Any status", statuses)}
      {url.status === "review" && select("reviewReason", "Reason", "Any reason", Object.entries(REASONS))}
      {(sources.length > 1 || url.source) && select("source", "Source", "Any source", sourceNames)}
      {select("only", "Show", "Current items", Object.entries(ONLY))}
    </search>
  );
}
