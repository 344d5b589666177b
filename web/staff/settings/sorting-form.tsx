import { type ReactNode, useState } from "react";
import { useUser } from "../../account/session.ts";
import { useAction } from "../../api/hooks.ts";
import type { Output } from "../../api/routes.ts";
import { Check, submitted } from "../../ui/field.tsx";
import { Problem } from "../../ui/states.tsx";
import { toast } from "../../ui/toasts.tsx";
import { PrecisionField } from "../parts/precision-field.tsx";

type Preferences = Output<"GET /api/preferences">;

const SIGNALS = [
  ["words", "Words", "The fastest."],
  ["meaning", "Meaning", "Knows that a sofa is a couch. Helps most while there are few labels."],
  ["picture", "Pictures", "The slowest. Read only where the text leaves doubt."],
] as const;

export function SortingForm({ saved }: { saved: Preferences }): ReactNode {
  const admin = useUser()?.role === "admin";
  const [draft, setDraft] = useState(saved);
  const change = (changes: Partial<Preferences>): void => setDraft({ ...draft, ...changes });
  const save = useAction("PATCH /api/preferences", {
    refreshes: ["GET /api/preferences", "GET /api/jobs"],
    inline: true,
    onSuccess: () => toast("The settings are saved."),
  });
  return (
    <form className="card stack" onSubmit={submitted(() => save.mutate({ body: draft }))}>
      <h2>Sorting</h2>
      <fieldset className="stack" disabled={!admin}>
        <PrecisionField
          label="Suggested items should be"
          hint="The others go to review. New audits start from this too."
          value={draft.precision}
          onChange={(precision) => change({ precision })}
        />
        <Check
          label="Sort new items as they arrive"
          checked={draft.sortOnArrival}
          onChange={({ target }) => change({ sortOnArrival: target.checked })}
        />
        <Check
          label="Learn in the background while people review"
          checked={draft.learnInBackground}
          onChange={({ target }) => change({ learnInBackground: target.checked })}
        />
        <fieldset className="stack tight">
          <legend>What the model reads</legend>
          {SIGNALS.map(([signal, label, hint]) => (
            <Check
              key={signal}
              {...{ label, hint }}
              checked={draft.signals.includes(signal)}
              onChange={({ target }) =>
                change({
                  signals: SIGNALS.map(([one]) => one).filter((one) =>
                    one === signal ? target.checked : draft.signals.includes(one),
                  ),
                })
              }
            />
          ))}
        </fieldset>
      </fieldset>
      <Problem error={save.error} />
      {admin ? (
        <div className="row">
          <button type="submit" className="button primary" disabled={save.isPending || draft.signals.length === 0}>
            Save
          </button>
        </div>
      ) : (
        <p className="soft">Only an admin can change these.</p>
      )}
    </form>
  );
}
