import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { urlOf } from "../../api/client.ts";
import { useAction, useApi } from "../../api/hooks.ts";
import { Dialog, FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Table } from "../../ui/table.tsx";
import { moment } from "../parts/format.ts";

function NewKey({ onClose }: { onClose: () => void }): ReactNode {
  const make = useAction("POST /api/keys", { refreshes: ["GET /api/keys"], inline: true });
  if (make.data) {
    return (
      <Dialog title="Copy the key now" onClose={onClose}>
        <TextField
          label={make.data.name}
          hint="It is shown only this once. Send it in the header “Authorization: Bearer KEY”."
          value={make.data.secret}
          readOnly
          onFocus={({ target }) => target.select()}
        />
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Make an API key"
      action="Make the key"
      request={make}
      onClose={onClose}
      onSubmit={({ name }) => make.mutate({ body: { name } })}
    >
      <TextField label="What is it for?" name="name" autoComplete="off" required />
    </FormDialog>
  );
}

function RevokeKey({ apiKey, onClose }: { apiKey: { key: number; name: string }; onClose: () => void }): ReactNode {
  const revoke = useAction("DELETE /api/keys/{key}", {
    refreshes: ["GET /api/keys"],
    inline: true,
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Revoke ${apiKey.name}?`}
      action="Revoke"
      danger
      request={revoke}
      onClose={onClose}
      onSubmit={() => revoke.mutate({ params: { key: apiKey.key } })}
    >
      <p>Whatever uses this key stops working at once.</p>
    </FormDialog>
  );
}

export function KeysPage(): ReactNode {
  const [dialog, setDialog] = useState<ReactNode>();
  const close = (): void => setDialog(undefined);
  const lead = (
    <>
      A key lets a program use <a href={urlOf("GET /api/docs", {})}>the API</a> with your rights.
    </>
  );
  const actions = (
    <button type="button" className="button primary" onClick={() => setDialog(<NewKey onClose={close} />)}>
      <Plus /> Make a key
    </button>
  );
  return (
    <Page title="API keys" lead={lead} actions={actions} width="narrow">
      <Loaded query={useApi("GET /api/keys")}>
        {({ keys }) =>
          keys.length === 0 ? (
            <Empty icon={KeyRound} title="You have no keys" />
          ) : (
            <Table label="Your keys">
              <thead>
                <tr>
                  <th>Key</th>
                  <th>Made</th>
                  <th className="number">Actions</th>
                </tr>
              </thead>
              <tbody>
                {keys.map((apiKey) => (
                  <tr key={apiKey.key}>
                    <td>{apiKey.name}</td>
                    <td className="soft">{moment(apiKey.createdAt)}</td>
                    <td className="number">
                      <button
                        type="button"
                        className="button quiet"
                        aria-label={`Revoke ${apiKey.name}`}
                        onClick={() => setDialog(<RevokeKey apiKey={apiKey} onClose={close} />)}
                      >
                        Revoke
                      </button>
                    </td>
                  </tr>
                ))}
              </tbody>
            </Table>
          )
        }
      </Loaded>
      {dialog}
    </Page>
  );
}
