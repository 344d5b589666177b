import { readFile } from "node:fs/promises";
import { InputError } from "../catalog/errors.ts";
import { type Inputs, writeFileAtomically } from "../io/atomic-file.ts";
import { explainFileError } from "../io/file-errors.ts";
import type { Certificate } from "../trust/certificate.ts";
import type { AuditKey } from "./audit-ticket.ts";

/** A certificate, with the audit that it came from. */
export interface FileCertificate extends Certificate {
  /** The name of the sorted file. */
  readonly file: string;
  readonly audit: AuditKey;
}

const KIND = "shelfmark-certificate";
const NUMBERS = ["precision", "confidenceLevel", "population", "checked", "wrong", "skipped", "accepted", "ancestors"];

export function saveCertificate(certificate: FileCertificate, file: string, inputs: Inputs): Promise<void> {
  return writeFileAtomically(file, `${JSON.stringify({ kind: KIND, version: 1, ...certificate }, null, 2)}\n`, inputs);
}

export async function loadCertificate(file: string): Promise<FileCertificate> {
  const bytes = await readFile(file).catch((error) => {
    throw explainFileError(error, file, "read");
  });
  const stored = await new Response(bytes).json().catch(() => undefined);
  if (stored?.kind === KIND && NUMBERS.every((name) => typeof stored[name] === "number")) return stored;
  throw new InputError('this is not a certificate. Give the .json file that "shelfmark certify" wrote.', { file });
}
