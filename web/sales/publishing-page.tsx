import { ExternalLink } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { useSession } from "../account/session.ts";
import { useAction, useApi } from "../api/hooks.ts";
import type { Output } from "../api/routes.ts";
import { FormDialog } from "../ui/dialog.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Table } from "../ui/table.tsx";
import { PUBLISHED, PublishingList } from "./publishing-list.tsx";

type Count = Output<"GET /api/publishing">["counts"][number];

const MEANINGS: Record<Count["status"], [name: string, meaning: string]> = {
  kept: ["Kept", "A person chose their category."],
  accepted: ["Accepted", "An audit covers their category, which customers see marked as automatic."],
  suggested: ["Suggested", "Their category is probably right but not audited. Customers see it marked as automatic."],
  review: ["In review", "Their category is an unsure guess. Customers see it marked as automatic."],
  unsorted: ["Not sorted", "They have no category yet, so customers find them by search only."],
};

function ByStatus({ counts }: { counts: Count[] }): ReactNode {
  const [asking, setAsking] = useState<{ status: Count["status"]; published: boolean; count: number }>();
  const change = useAction("POST /api/publishing", {
    refreshes: PUBLISHED,
    onSuccess: () => setAsking(undefined),
    inline: true,
  });
  const verb = (published: boolean): string => (published ? "Publish" : "Unpublish");
  const button = (status: Count["status"], published: boolean, count: number): ReactNode =>
    count > 0 && (
      <button
        type="button"
        className={published ? "button" : "button quiet"}
        aria-label={`${verb(published)} all: ${MEANINGS[status][0]}`}
        onClick={() => setAsking({ status, published, count })}
      >
        {verb(published)} all
      </button>
    );
  return (
    <>
      <Table label="Items by status">
        <thead>
          <tr>
            <th>Status</th>
            <th className="number">Published</th>
            <th className="number">Hidden</th>
            <th>
              <span className="visually-hidden">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>
          {counts.map(({ status, published, unpublished }) => (
            <tr key={status}>
              <td>{MEANINGS[status][0]}</td>
              <td className="number">{published.toLocaleString("en")}</td>
              <td className="number">{unpublished.toLocaleString("en")}</td>
              <td>
                <div className="row end">
                  {button(status, false, published)}
                  {button(status, true, unpublished)}
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {asking && (
        <FormDialog
          title={`${verb(asking.published)} ${asking.count.toLocaleString("en")} ${asking.count === 1 ? "item" : "items"}?`}
          action={verb(asking.published)}
          request={change}
          onSubmit={() => change.mutate({ body: { statuses: [asking.status], published: asking.published } })}
          onClose={() => setAsking(undefined)}
        >
          <p>
            {asking.published
              ? MEANINGS[asking.status][1]
              : "Customers no longer find them. What they have paid for stays theirs."}
          </p>
        </FormDialog>
      )}
    </>
  );
}

export function PublishingPage(): ReactNode {
  const session = useSession().data;
  const types = useApi("GET /api/licence-types").data?.types;
  const view = (
    <Link className="button" to="/archive">
      <ExternalLink />
      See it as a customer
    </Link>
  );
  return (
    <Page title="Publishing" lead="Customers see only what you publish." actions={view}>
      {session?.registrationOpen === false && (
        <p className="notice">
          Registration is closed, so new customers cannot get in.{" "}
          {session.user?.role === "admin" ? <Link to="/staff/storefront">Open it</Link> : "An admin can open it."}
        </p>
      )}
      {types?.every(({ offered }) => !offered) && (
        <p className="notice">
          Nothing is for sale yet. <Link to="/staff/licences">Add a licence type</Link>
        </p>
      )}
      <Loaded query={useApi("GET /api/publishing")}>
        {({ counts }) => {
          const used = counts.filter(({ published, unpublished }) => published + unpublished > 0);
          if (used.length === 0)
            return <Empty title="There are no items to publish">Import a catalogue or some photos first.</Empty>;
          return (
            <>
              <ByStatus counts={used} />
              <PublishingList />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
