import { countCategories } from "./facets.ts";
import type { CategoryCount } from "./request.ts";
import type { View } from "./view.ts";

export interface TopCategory extends CategoryCount {
  readonly children: CategoryCount[];
}

/** The first two levels of the taxonomy, as far as they hold visible items. */
export function topCategories(view: View): TopCategory[] {
  const { tree } = view.index;
  const top = tree.children(null);
  const second = countCategories(
    view,
    view.keys,
    top.flatMap(({ key }) => tree.children(key)),
  );
  const byName = (a: CategoryCount, b: CategoryCount): number => a.name.localeCompare(b.name);
  return countCategories(view, view.keys, top)
    .sort(byName)
    .map((one) => ({
      ...one,
      children: second.filter(({ key }) => tree.get(key)?.parentKey === one.key).sort(byName),
    }));
}
