import { Download, Pencil, Plus, Trash2 } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Link } from "react-router";
import { useUser } from "../../account/session.ts";
import { urlOf } from "../../api/client.ts";
import { useAction, useApi } from "../../api/hooks.ts";
import type { Output } from "../../api/routes.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Page } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { useTexts } from "../../ui/texts.ts";
import { toast } from "../../ui/toasts.tsx";
import { searchUrl } from "../search/search-url.ts";
import { useWords } from "../words/language.tsx";
import { PreferredCategories } from "./preferred-categories.tsx";
import { PERSONAL, SavedSearchDialog } from "./saved-search-dialog.tsx";

function SavedSearches({ searches }: Pick<Output<"GET /api/archive/profile">, "searches">): ReactNode {
  const words = useWords();
  const [editing, setEditing] = useState<ComponentProps<typeof SavedSearchDialog>["search"]>();
  const remove = useAction("DELETE /api/archive/profile/searches/{key}", { refreshes: PERSONAL });
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{words.savedSearches}</h2>
        <button type="button" className="button" onClick={() => setEditing({ label: "", query: "" })}>
          <Plus />
          {words.newSearch}
        </button>
      </div>
      {searches.length === 0 && <p className="soft">{words.noSavedSearches}</p>}
      {searches.map((search) => (
        <div key={search.key} className="row spread">
          <div>
            <Link to={searchUrl({ saved: search.key })}>{search.label}</Link>
            <p className="soft small">{search.query}</p>
          </div>
          <div className="row">
            <button
              type="button"
              className="button quiet icon"
              aria-label={`${words.edit}: ${search.label}`}
              onClick={() => setEditing(search)}
            >
              <Pencil />
            </button>
            <button
              type="button"
              className="button quiet icon"
              aria-label={`${words.remove}: ${search.label}`}
              onClick={() => remove.mutate({ params: { key: search.key } })}
            >
              <Trash2 />
            </button>
          </div>
        </div>
      ))}
      {editing && <SavedSearchDialog search={editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}

function YourData(): ReactNode {
  const [words, texts] = [useWords(), useTexts()];
  const [deleting, setDeleting] = useState(false);
  const forget = useAction("DELETE /api/archive/profile/views", {
    refreshes: PERSONAL,
    onSuccess: () => toast(words.forgotten),
  });
  const erase = useAction("POST /api/archive/profile/deletion", {
    inline: true,
    onSuccess: () => location.assign("/archive/sign-in"),
  });
  return (
    <section className="card stack">
      <div>
        <h2>{words.yourData}</h2>
        <p className="soft">{words.yourDataHint}</p>
      </div>
      <div className="row">
        <a className="button" href={urlOf("GET /api/archive/profile/export", {})} download="my-data.json">
          <Download />
          {words.exportData}
        </a>
        <button type="button" className="button" onClick={() => forget.mutate({})}>
          {words.forgetHistory}
        </button>
        {useUser()?.role === "customer" && (
          <button type="button" className="button danger" onClick={() => setDeleting(true)}>
            {words.deleteAccount}
          </button>
        )}
      </div>
      {deleting && (
        <FormDialog
          title={words.deleteAccount}
          action={words.deleteAccount}
          danger
          request={erase}
          onSubmit={({ password }) => erase.mutate({ body: { password } })}
          onClose={() => setDeleting(false)}
        >
          <p>{words.deleteWarning}</p>
          <TextField label={texts.password} name="password" type="password" autoComplete="current-password" required />
        </FormDialog>
      )}
    </section>
  );
}

export function ProfilePage(): ReactNode {
  const user = useUser();
  return (
    <Page title={useWords().profile} lead={`${user?.name} · ${user?.email}`}>
      <Loaded query={useApi("GET /api/archive/profile")}>
        {(profile) => (
          <>
            <PreferredCategories profile={profile} />
            <SavedSearches searches={profile.searches} />
            <YourData />
          </>
        )}
      </Loaded>
    </Page>
  );
}
