import { api } from "../../api/client.ts";
import { Refused } from "../../api/errors.ts";
import type { CategoryReference, Item, Output } from "../../api/routes.ts";
import { createStore } from "../../ui/store.ts";

type Conflict = Output<"POST /api/decisions">["conflicts"][number];

export interface Decision {
  readonly item: Pick<Item, "key" | "id" | "title" | "version">;
  readonly category: CategoryReference;
  /** Why it is not saved. With neither, it is on its way. */
  readonly conflict?: Conflict;
  readonly failure?: string;
}

/** Every decision that the server has not taken. One leaves only when it is saved or its maker lets it go. */
export const outbox = createStore<readonly Decision[]>([]);

/** Whether someone else has been seen at work on the same items. */
export const company = createStore(false);

/** The versions that our own requests gave to items, which the copies on screen may not have yet. */
const ownVersions = new Map<number, number>();

let lastRequest: Promise<unknown> = Promise.resolve();

/** One request at a time, so that an undo never overtakes its decision. */
function inTurn<Result>(request: () => Promise<Result>): Promise<Result> {
  const result = lastRequest.then(request);
  lastRequest = result.catch(() => {});
  return result;
}

function replace(old: readonly Decision[], next: readonly Decision[]): void {
  outbox.change((decisions) => [...decisions.filter((decision) => !old.includes(decision)), ...next]);
}

export function letGo(decisions: readonly Decision[]): void {
  replace(decisions, []);
}

async function post(decisions: readonly Decision[]): Promise<number[]> {
  const sent = decisions.map(({ item, category }) => ({
    itemKey: item.key,
    version: Math.max(item.version, ownVersions.get(item.key) ?? 0),
    categoryKey: category.key,
  }));
  const { applied, conflicts } = await api("POST /api/decisions", { body: { decisions: sent } });
  for (const { itemKey, version } of applied) ownVersions.set(itemKey, version);
  // An item that is more than one version on was decided by someone who agreed.
  const agreed = sent.some(({ itemKey, version }) => (ownVersions.get(itemKey) ?? 0) > version + 1);
  if (agreed || conflicts.length > 0) company.change(() => true);
  const disputed = decisions.flatMap((decision) => {
    const conflict = conflicts.find(({ itemKey }) => itemKey === decision.item.key);
    return conflict ? [{ ...decision, conflict }] : [];
  });
  replace(decisions, disputed);
  return applied.map(({ historyKey }) => historyKey);
}

/** Gives the keys that undo what was saved. It never fails: what was not saved stays in the outbox, with the reason. */
export function save(given: readonly Decision[]): Promise<number[]> {
  const decisions = given.map(({ item: { key, id, title, version }, category, conflict }) => ({
    item: { key, id, title, version: conflict?.version ?? version },
    category: { key: category.key, path: category.path },
  }));
  const superseded = outbox.get().filter((old) => decisions.some(({ item }) => item.key === old.item.key));
  replace(superseded, decisions);
  return inTurn(() => post(decisions)).catch((error: Error) => {
    const waiting = decisions.filter((decision) => outbox.get().includes(decision));
    replace(
      waiting,
      waiting.map((decision) => ({
        ...decision,
        failure: error instanceof Refused ? error.message : "The server did not answer.",
      })),
    );
    return [];
  });
}

/** Takes back what a call of `save` did with these items, even while that call is on its way. */
export function takeBack(items: readonly { key: number }[], saved: Promise<number[]>): Promise<void> {
  return inTurn(async () => {
    const historyKeys = await saved;
    const refused = outbox.get().filter(({ conflict, failure }) => conflict || failure);
    letGo(refused.filter(({ item }) => items.some(({ key }) => key === item.key)));
    if (historyKeys.length === 0) return;
    const undone = await api("POST /api/decisions/undo", { body: { historyKeys } });
    for (const { key, version } of undone.items) ownVersions.set(key, version);
  });
}

/** Keeps one person's outbox through a reload or a new sign-in in this tab. Returns the function that stops. */
export function keepOutbox(userKey: number): () => void {
  const name = `outbox-${userKey}`;
  const kept: Decision[] = JSON.parse(sessionStorage.getItem(name) ?? "[]");
  const failure = "The page closed before the server answered.";
  outbox.change(() => kept.map((decision) => (decision.conflict ? decision : { failure, ...decision })));
  return outbox.subscribe(() => sessionStorage.setItem(name, JSON.stringify(outbox.get())));
}
