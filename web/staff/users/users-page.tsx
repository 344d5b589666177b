import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useUser } from "../../account/session.ts";
import { useApi } from "../../api/hooks.ts";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { ChoiceTabs } from "../parts/choice-tabs.tsx";
import { AddUser, EditUser, RemoveUser, ROLES } from "./user-dialogs.tsx";

export function UsersPage(): ReactNode {
  const me = useUser();
  const [url, setUrl] = useUrlState<"show">();
  const show = url.show === "customers" ? "customers" : "team";
  const [dialog, setDialog] = useState<ReactNode>();
  const close = (): void => setDialog(undefined);
  const actions = (
    <>
      <ChoiceTabs
        label="Show"
        choices={{ team: "Team", customers: "Customers" }}
        value={show}
        onChange={(next) => setUrl({ show: next })}
      />
      <button type="button" className="button primary" onClick={() => setDialog(<AddUser onClose={close} />)}>
        <Plus /> Add a user
      </button>
    </>
  );
  return (
    <Page title="Users" actions={actions} width="narrow">
      <Loaded query={useApi("GET /api/users")}>
        {({ users }) => {
          const shown = users.filter(({ role }) => (role === "customer") === (show === "customers"));
          if (shown.length === 0) return <Empty title="No customers yet" />;
          return (
            <Table label="Users">
              <thead>
                <tr>
                  <th>Name</th>
                  <th>Role</th>
                  <th className="number">Actions</th>
                </tr>
              </thead>
              <tbody>
                {shown.map((user) => (
                  <tr key={user.key}>
                    <td>
                      {user.name} {user.key === me?.key && <span className="badge">You</span>}
                      <div className="soft small">{user.email}</div>
                    </td>
                    <td>{ROLES[user.role].name}</td>
                    <td className="number">
                      <button
                        type="button"
                        className="button quiet icon"
                        title={`Edit ${user.name}`}
                        onClick={() => setDialog(<EditUser user={user} onClose={close} />)}
                      >
                        <Pencil />
                      </button>
                      <button
                        type="button"
                        className="button quiet icon"
                        title={`Remove ${user.name}`}
                        disabled={user.key === me?.key}
                        onClick={() => setDialog(<RemoveUser user={user} onClose={close} />)}
                      >
                        <Trash2 />
                      </button>
                    </td>
                  </tr>
                ))}
              </tbody>
            </Table>
          );
        }}
      </Loaded>
      {dialog}
    </Page>
  );
}
