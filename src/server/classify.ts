import { InputError } from "../catalog/errors.ts";
import type { Item } from "../catalog/item.ts";
import type { Result } from "../catalog/result.ts";
import { type CategoryTree, readTree } from "../collection/category-tree.ts";
import { ConflictError } from "../collection/errors.ts";
import { readPreferences } from "../collection/settings.ts";
import { currentModel, type StoredModel } from "../collection/sorting/models.ts";
import { followEdits } from "../collection/sorting/results.ts";
import { htmlToText } from "../formats/html-text.ts";
import { isUrl } from "../signals/load-picture.ts";
import { openSorter, type Sorter } from "../tasks/sorter.ts";
import type { Routes } from "./api-types.ts";
import { coalesced } from "./coalesce.ts";
import type { Services } from "./route.ts";

type Request = Routes["POST /api/classify"]["input"]["body"];
type Answer = Routes["POST /api/classify"]["output"];
type Sorted = Exclude<Answer, { results: unknown }>;

interface Classifier {
  readonly stored: StoredModel;
  readonly tree: CategoryTree;
  readonly sort: Sorter;
}

const sorters = new WeakMap<StoredModel, Map<string, Sorter>>();

/** A request under way keeps its model, so a new one takes over without a pause. */
export async function classifyRequest(services: Services, request: Request): Promise<Answer> {
  const explain = request.explain === true;
  const classifier = await services.recent.get(explain ? "explainer" : "classifier", () =>
    openClassifier(services, explain),
  );
  const offers = request.items ?? [request];
  const results = (await classifier.sort(offers.map(toItem))).map((result, at) =>
    sortedView(result, offers[at].id, classifier),
  );
  return request.items ? { results } : results[0];
}

async function openClassifier({ collection, runtime, features }: Services, explain: boolean): Promise<Classifier> {
  const [stored, tree, { precision }] = await Promise.all([
    currentModel(collection),
    readTree(collection),
    readPreferences(collection.db),
  ]);
  if (!stored) throw new ConflictError('There is no model yet. Import items, and start a job of the kind "train".');
  const open = sorters.get(stored) ?? new Map<string, Sorter>();
  const sort =
    open.get(`${precision} ${explain}`) ??
    coalesced(openSorter(stored.model, { precision, explain }, { runtime, features }));
  sorters.set(stored, open.set(`${precision} ${explain}`, sort));
  return { stored, tree, sort };
}

function toItem({ id = "", title = "", description, brand, keywords, image }: Request): Item {
  if (image && !isUrl(image))
    throw new InputError("image: give an http(s) URL. The server reads no file for a request.");
  const facts = brand || keywords ? { brand, keywords } : undefined;
  return {
    id,
    title: htmlToText(title),
    description: description && htmlToText(description),
    facts,
    picture: image || undefined,
  };
}

function sortedView(result: Result, id: string | undefined, { stored, tree }: Classifier): Sorted {
  const { candidates, reviewReason } = followEdits(result, stored, tree);
  const [best, ...alternatives] = candidates.map(({ node, confidence }) => ({
    category: node.path,
    categoryId: node.id ?? null,
    confidence,
  }));
  return {
    id,
    category: best?.category ?? null,
    categoryId: best?.categoryId ?? null,
    confidence: best?.confidence ?? 0,
    status: reviewReason ? "review" : "suggested",
    reviewReason,
    alternatives,
    pictureProblem: result.pictureProblem,
    explanation: result.explanation as Sorted["explanation"],
  };
}
