import { useQuery } from "@tanstack/react-query";
import { Camera, SearchX } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { api } from "../../api/client.ts";
import { Page } from "../../ui/page.tsx";
import { Picture } from "../../ui/picture.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { useWords } from "../words/language.tsx";
import { Results } from "./results.tsx";

// Outlives the page, so that coming back from an item shows the same results. It cannot be kept in the address.
let latest: { file: File; url: string } | undefined;

export function PicturePage(): ReactNode {
  const words = useWords();
  const input = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState(latest);
  const search = useQuery({
    queryKey: ["POST /api/archive/picture-search", chosen?.url],
    queryFn: ({ signal }) => api("POST /api/archive/picture-search", { body: chosen?.file as Blob }, { signal }),
    enabled: chosen !== undefined,
    staleTime: Number.POSITIVE_INFINITY,
  });
  useEffect(() => {
    const choose = (event: Event): void => {
      const { dataTransfer, clipboardData, target } = event as DragEvent & ClipboardEvent;
      const file = (dataTransfer ?? clipboardData ?? (target as HTMLInputElement)).files?.[0];
      if (file || event.type === "dragover") event.preventDefault();
      if (!file) return;
      if (latest) URL.revokeObjectURL(latest.url);
      latest = { file, url: URL.createObjectURL(file) };
      setChosen(latest);
    };
    const listening = new AbortController();
    for (const type of ["change", "paste", "drop", "dragover"]) addEventListener(type, choose, listening);
    return () => listening.abort();
  }, []);

  const button = (
    <button type="button" className="button primary" onClick={() => input.current?.click()}>
      {words.choosePicture}
    </button>
  );
  return (
    <Page
      title={chosen ? words.likeYourPicture : words.searchByPicture}
      width="full"
      actions={
        chosen && (
          <>
            <Picture src={chosen.url} fit="cover" className="thumbnail" />
            {button}
          </>
        )
      }
    >
      <input ref={input} type="file" accept="image/*" hidden />
      {chosen ? (
        <Loaded query={search}>
          {({ hits }) =>
            hits.length > 0 ? (
              <Results label={words.resultList} hits={hits} />
            ) : (
              <Empty icon={SearchX} title={words.nothingAlike} />
            )
          }
        </Loaded>
      ) : (
        <Empty icon={Camera} title={words.dropPicture} action={button}>
          {words.pictureHint}
        </Empty>
      )}
    </Page>
  );
}
