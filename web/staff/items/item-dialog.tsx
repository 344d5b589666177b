import { Fragment, type ReactNode } from "react";
import { refresh, useApi } from "../../api/hooks.ts";
import type { CategoryReference, Item } from "../../api/routes.ts";
import { CategoryPath } from "../../ui/category-path.tsx";
import { CategoryPicker } from "../../ui/category-picker.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Picture } from "../../ui/picture.tsx";
import { Loaded } from "../../ui/states.tsx";
import { outbox, save } from "../deciding/outbox.ts";
import { useCategories } from "../parts/categories.ts";
import { percent } from "../parts/format.ts";
import { ItemFacts, nameOf, pictureUrl } from "../parts/item.tsx";
import { REVIEW_REASONS, StatusBadge } from "../parts/status.tsx";
import { ItemHistory } from "./item-history.tsx";

function Placement({ item, onClose }: { item: Item; onClose: () => void }): ReactNode {
  const { category, status } = item;
  async function choose(chosen: CategoryReference): Promise<void> {
    await save([{ item, category: chosen }]);
    // The notice about a decision that was not saved lies behind this dialog.
    if (outbox.get().some((decision) => decision.item.key === item.key)) onClose();
    await refresh("GET /api/items/{key}", "GET /api/items");
  }
  return (
    <section className="stack tight">
      <div className="row">
        <StatusBadge status={status} />
        {item.published && <span className="badge">Published</span>}
        {item.withdrawn && <span className="badge">Withdrawn</span>}
        {item.reviewReason && <span className="soft small">{REVIEW_REASONS[item.reviewReason]}</span>}
      </div>
      {category && (
        <div className="row spread">
          <h3>
            <CategoryPath path={category.path} />{" "}
            {status !== "kept" && <span className="soft small">{percent(item.confidence)}</span>}
          </h3>
          {status !== "kept" && (
            <button type="button" className="button" onClick={() => choose(category)}>
              Keep this category
            </button>
          )}
        </div>
      )}
      {item.otherCategories.map(({ key, path }) => (
        <p key={key} className="small">
          Also in <CategoryPath path={path} />
        </p>
      ))}
      <CategoryPicker
        label="Change its category"
        hideLabel
        placeholder="Change its category…"
        categories={useCategories()}
        onPick={choose}
      />
    </section>
  );
}

export function ItemDialog({ itemKey, onClose }: { itemKey: number; onClose: () => void }): ReactNode {
  const query = useApi("GET /api/items/{key}", { params: { key: itemKey } }, { gcTime: 0 });
  return (
    <Dialog title={query.data ? nameOf(query.data) : "Item"} onClose={onClose} wide>
      <Loaded query={query}>
        {(item) => (
          <div className="columns item-details">
            <div className="stack">
              {item.picture && <Picture src={pictureUrl(item, "large")} eager />}
              {item.problem && <p className="notice warning">{item.problem}</p>}
              {item.description && <p>{item.description}</p>}
              <ItemFacts item={item} />
            </div>
            <div className="stack">
              <Placement item={item} onClose={onClose} />
              <ItemHistory history={item.history} />
              <details>
                <summary>As it was in the file</summary>
                <dl className="facts small">
                  {item.cells.map(({ name, value }) => (
                    <Fragment key={name}>
                      <dt>{name}</dt>
                      <dd>{value}</dd>
                    </Fragment>
                  ))}
                </dl>
              </details>
            </div>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
