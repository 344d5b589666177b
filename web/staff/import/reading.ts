import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { api } from "../../api/client.ts";
import type { Input, Output } from "../../api/routes.ts";
import { useUrlState } from "../../ui/url-state.ts";

type Reading = Input<"POST /api/imports/preview">["body"];
export type Preview = Output<"POST /api/imports/preview">;
export type ColumnRole = keyof Preview["columns"];

/** In the URL, for a role that is to have no column. */
export const NO_COLUMN = "(none)";
const PREFIX = "column.";

export function columnParameter(role: ColumnRole): string {
  return PREFIX + role;
}

/** How the upload is to be read, as the URL has it. */
export function useReading(): Reading {
  const [url] = useUrlState<string>();
  const ignoreLabels = url[columnParameter("category")] === NO_COLUMN;
  const columns = Object.entries(url)
    .filter(([name]) => name.startsWith(PREFIX) && !(ignoreLabels && name === columnParameter("category")))
    .map(([name, column]) => [name.slice(PREFIX.length), column === NO_COLUMN ? "" : column]);
  const { upload = "", taxonomy: taxonomyUpload, sheet, encoding } = url;
  return { upload, taxonomyUpload, sheet, encoding, ignoreLabels, columns: Object.fromEntries(columns) };
}

export function usePreview(): UseQueryResult<Preview> {
  const body = useReading();
  return useQuery({
    queryKey: ["POST /api/imports/preview", body],
    queryFn: () => api("POST /api/imports/preview", { body }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
  });
}
