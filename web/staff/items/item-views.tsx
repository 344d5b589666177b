import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import type { Item } from "../../api/routes.ts";
import { CategoryPath, leafName } from "../../ui/category-path.tsx";
import { Picture } from "../../ui/picture.tsx";
import { PictureGrid } from "../../ui/picture-grid.tsx";
import { Table } from "../../ui/table.tsx";
import { percent } from "../parts/format.ts";
import { nameOf, pictureUrl } from "../parts/item.tsx";
import { STATUSES, StatusBadge, StatusDot } from "../parts/status.tsx";

function ItemLink({ item, ...link }: { item: Item; className: string; children: ReactNode }): ReactNode {
  const search = new URLSearchParams(useLocation().search);
  search.set("item", String(item.key));
  return <Link to={`?${search}`} preventScrollReset {...link} />;
}

export function ItemTable({ items }: { items: readonly Item[] }): ReactNode {
  const pictures = items.some(({ picture }) => picture);
  return (
    <Table label="Items">
      <thead>
        <tr>
          <th>Item</th>
          <th>Category</th>
          <th className="wide-only">Status</th>
          <th className="number wide-only">Confidence</th>
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr key={item.key}>
            <td>
              <ItemLink item={item} className="item-link">
                {pictures && <Picture src={pictureUrl(item, "thumbnail")} className="thumbnail" />}
                <span>
                  <span className="clamp">{nameOf(item)}</span>
                  {item.problem && <span className="item-problem small">{item.problem}</span>}
                </span>
              </ItemLink>
            </td>
            <td>{item.category && <CategoryPath path={item.category.path} stacked />}</td>
            <td className="wide-only">
              <StatusBadge status={item.status} />
            </td>
            <td className="number soft wide-only">
              {item.category && item.status !== "kept" && percent(item.confidence)}
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function ItemGrid({ items }: { items: readonly Item[] }): ReactNode {
  return (
    <PictureGrid label="Items" items={items}>
      {(item) => (
        <ItemLink item={item} className="tile">
          <Picture src={pictureUrl(item, "tile")} />
          <span className="clamp">{nameOf(item)}</span>
          <span className="tile-category soft" title={STATUSES[item.status].name}>
            <StatusDot status={item.status} />
            <span className="visually-hidden">{STATUSES[item.status].name}:</span>
            {item.category ? leafName(item.category.path) : "No category"}
          </span>
        </ItemLink>
      )}
    </PictureGrid>
  );
}
