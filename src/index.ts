export { search } from "./archive/lazy-search.ts";
export type { Facets, Hit, SearchResult } from "./archive/search/request.ts";
export type { SearchOptions } from "./archive/search-collection.ts";
export { InputError } from "./catalog/errors.ts";
export type { Item, Signal } from "./catalog/item.ts";
export type { Candidate, Result, Status } from "./catalog/result.ts";
export { type Category, Taxonomy } from "./catalog/taxonomy.ts";
export type { Catalogue, CatalogueItem, ReadOptions } from "./formats/catalogue.ts";
export { openCatalogue, readItems } from "./formats/open-catalogue.ts";
export type { Source } from "./formats/source.ts";
export { readTaxonomy, type TaxonomyOptions } from "./formats/taxonomy/read.ts";
export type { Progress, RuntimeOptions } from "./io/runtime.ts";
export type { MethodName } from "./methods/registry.ts";
export {
  backup,
  exportCollection,
  type ImportOptions,
  type ImportSummary,
  importItems,
  relocate,
  restore,
  runWorker,
  serve,
} from "./server/library.ts";
export type { ServeOptions } from "./server/serve.ts";
export { type AuditOptions, type AuditSummary, audit } from "./tasks/audit.ts";
export { type CertifyOptions, type CertifySummary, certify } from "./tasks/certify.ts";
export { type CheckLabelsOptions, type CheckLabelsSummary, checkLabels } from "./tasks/check-labels.ts";
export { type Classifier, openClassifier } from "./tasks/classifier.ts";
export { type ClassifyOptions, type ClassifySummary, classify } from "./tasks/classify.ts";
export { type CompareOptions, type Comparison, compare, type MethodScores } from "./tasks/compare.ts";
export { type EvaluateOptions, type EvaluateSummary, evaluate } from "./tasks/evaluate.ts";
export type { Input } from "./tasks/input.ts";
export { type Inspection, type InspectOptions, inspect } from "./tasks/inspect.ts";
export { type MinedPage, type MineOptions, type MineResult, mine } from "./tasks/mine.ts";
export type { Model } from "./tasks/model.ts";
export { loadModel, saveModel } from "./tasks/model-file.ts";
export { type TrainOptions, type TrainSummary, train } from "./tasks/train.ts";
export { type Certificate, describeCertificate } from "./trust/certificate.ts";
export type { WorkerOptions } from "./worker/worker.ts";
