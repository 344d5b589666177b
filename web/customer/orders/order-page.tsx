import { Download, ReceiptText } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useParams } from "react-router";
import { urlOf } from "../../api/client.ts";
import { useAction, useApi } from "../../api/hooks.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { Page } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { useWords } from "../words/language.tsx";
import { Lines } from "./lines.tsx";

export function OrderPage(): ReactNode {
  const words = useWords();
  const key = Number(useParams().key);
  const query = { language: words.language };
  const [cancelling, setCancelling] = useState(false);
  const order = useApi("GET /api/archive/orders/{key}", { params: { key } });
  const cancel = useAction("POST /api/archive/orders/{key}/cancellation", {
    refreshes: ["GET /api/archive/orders/{key}", "GET /api/archive/orders"],
    onSuccess: () => setCancelling(false),
    inline: true,
  });
  const state = order.data?.state;
  const actions = (
    <>
      {state === "paid" && (
        <a
          className="button"
          href={urlOf("GET /api/archive/orders/{key}/receipt", { params: { key }, query })}
          target="_blank"
          rel="noreferrer"
        >
          <ReceiptText />
          {words.receipt}
        </a>
      )}
      {state === "unpaid" && (
        <button type="button" className="button" onClick={() => setCancelling(true)}>
          {words.cancelOrder}
        </button>
      )}
    </>
  );
  const downloads = ({ itemKey: item }: { itemKey: number }): ReactNode =>
    state === "paid" && (
      <>
        <a
          className="button primary"
          href={urlOf("GET /api/archive/orders/{key}/items/{item}/files", { params: { key, item }, query })}
        >
          <Download />
          {words.download}
        </a>
        <a
          className="button quiet"
          href={urlOf("GET /api/archive/orders/{key}/items/{item}/original", { params: { key, item } })}
        >
          {words.originalOnly}
        </a>
      </>
    );
  const lead =
    order.data &&
    `${words.states[order.data.state]} · ${new Date(order.data.placedAt).toLocaleDateString(words.language, { dateStyle: "long" })}`;
  return (
    <Page title={words.order(key)} lead={lead} width="narrow" actions={actions}>
      <Loaded query={order}>
        {({ key: _, ...loaded }) => (
          <>
            {state === "unpaid" && (
              <div className="notice stack tight">
                <strong>{words.awaitingPayment}</strong>
                <p className="line-terms">{loaded.paymentInstructions || words.invoiceFollows}</p>
              </div>
            )}
            {state === "paid" && <p className="notice">{words.downloadHint}</p>}
            <Lines {...loaded} actions={downloads} />
            <section className="card stack tight">
              <h2>{words.billing}</h2>
              <p className="line-terms">
                {[loaded.billingName, loaded.billingAddress, loaded.taxId].filter(Boolean).join("\n")}
              </p>
            </section>
          </>
        )}
      </Loaded>
      {cancelling && (
        <FormDialog
          title={words.cancelQuestion}
          action={words.yesCancel}
          danger
          request={cancel}
          onSubmit={() => cancel.mutate({ params: { key } })}
          onClose={() => setCancelling(false)}
        />
      )}
    </Page>
  );
}
