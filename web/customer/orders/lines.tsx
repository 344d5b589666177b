import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Output } from "../../api/routes.ts";
import { formatMoney } from "../../ui/money.ts";
import { Picture } from "../../ui/picture.tsx";
import { previewUrl } from "../search/results.tsx";
import { useWords } from "../words/language.tsx";
import "./lines.css";

type Basket = Output<"GET /api/archive/basket">;
type Line = Basket["lines"][number];

interface LinesProps extends Pick<Basket, "lines" | "net" | "tax" | "total"> {
  currency: string;
  actions: (line: Line) => ReactNode;
}

/** What a basket or an order holds, and what it comes to. */
export function Lines({ lines, currency, actions, ...totals }: LinesProps): ReactNode {
  const words = useWords();
  const money = (amount: number): string => formatMoney(amount, currency, words.language);
  return (
    <div className="card stack">
      <ul className="order-lines">
        {lines.map((line) => (
          <li key={line.itemKey}>
            <Picture src={previewUrl(line.itemKey)} />
            <div className="stack tight">
              <div className="line-heading">
                <Link to={`/archive/items/${line.itemKey}`} className="clamp">
                  {line.title || line.itemId}
                </Link>
                <strong className="number">{money(line.price)}</strong>
              </div>
              <div className="small">
                <strong>{line.licenceName}</strong>
                <p className="soft line-terms">{[line.terms, line.usageTerms].filter(Boolean).join("\n")}</p>
                <p className="soft">
                  {words.credit}: {line.credit}
                </p>
              </div>
              <div className="row">{actions(line)}</div>
            </div>
          </li>
        ))}
      </ul>
      <dl className="order-totals">
        {(["net", "tax", "total"] as const).map((name) => (
          <div key={name}>
            <dt>{words[name]}</dt>
            <dd className="number">{money(totals[name])}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
