import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import pLimit from "p-limit";
import { useState } from "react";
import { api } from "../../api/client.ts";
import type { ChosenFile } from "./dropped-files.ts";

/** Leaves some of the browser's six connections to the rest of the app. */
const AT_ONCE = 4;

/** `crypto.randomUUID` is missing on a page served over plain HTTP to another machine. */
function randomUuid(): string {
  const digit = (): string => (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16);
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, digit);
}

/** Sends files as one new upload, and gives its id. */
export async function upload(files: readonly ChosenFile[], onSent?: () => void): Promise<string> {
  if (files.length === 0) throw new Error("There were no files in that.");
  const params = { upload: randomUuid() };
  const limit = pLimit(AT_ONCE);
  const send = ({ file, path }: ChosenFile): Promise<unknown> =>
    api("PUT /api/uploads/{upload}", { params, query: { name: path }, body: file }).then(onSent);
  await Promise.all(files.map((file) => limit(send, file))).finally(limit.clearQueue);
  return params.upload;
}

export function useUpload(
  onSuccess: (upload: string, files: ChosenFile[]) => unknown,
): UseMutationResult<string, Error, ChosenFile[]> & { sent: number } {
  const [sent, setSent] = useState(0);
  const mutation = useMutation({
    mutationFn: (files: ChosenFile[]) => upload(files, () => setSent((before) => before + 1)),
    onMutate: () => setSent(0),
    onSuccess,
  });
  return { ...mutation, sent };
}
