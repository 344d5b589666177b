import { useInfiniteQuery } from "@tanstack/react-query";
import { ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { api } from "../../api/client.ts";
import { formatMoney } from "../../ui/money.ts";
import { Page } from "../../ui/page.tsx";
import { ShowMore } from "../../ui/show-more.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { useWords } from "../words/language.tsx";

export function OrdersPage(): ReactNode {
  const words = useWords();
  const orders = useInfiniteQuery({
    queryKey: ["GET /api/archive/orders", "pages"],
    queryFn: ({ pageParam, signal }) => api("GET /api/archive/orders", { query: { before: pageParam } }, { signal }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ next }) => next,
  });
  return (
    <Page title={words.orders} width="narrow">
      <Loaded query={orders}>
        {({ pages }) =>
          pages[0].orders.length === 0 ? (
            <Empty icon={ReceiptText} title={words.noOrders} />
          ) : (
            <ul className="stack tight">
              {pages
                .flatMap((page) => page.orders)
                .map(({ key, placedAt, lines, state, total, currency }) => (
                  <li key={key} className="card row spread">
                    <div>
                      <Link to={`/archive/orders/${key}`}>{words.order(key)}</Link>
                      <p className="soft small">
                        {new Date(placedAt).toLocaleDateString(words.language, { dateStyle: "long" })} ·{" "}
                        {words.itemCount(lines.length)}
                      </p>
                    </div>
                    <div className="row">
                      <span className="badge">{words.states[state]}</span>
                      <strong className="number">{formatMoney(total, currency, words.language)}</strong>
                    </div>
                  </li>
                ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore query={orders} />
    </Page>
  );
}
