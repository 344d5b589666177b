import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { useAction, useApi } from "../../api/hooks.ts";
import { Problem } from "../../ui/states.tsx";
import { count, counted } from "../parts/format.ts";
import { DropZone } from "./drop-zone.tsx";
import { useUpload } from "./upload.ts";

function ExampleOffer(): ReactNode {
  const navigate = useNavigate();
  const example = useAction("POST /api/imports/example", {
    refreshes: ["GET /api/jobs"],
    onSuccess: ({ key }) => navigate(`/staff/import?job=${key}`),
  });
  return (
    <section className="card row spread">
      <div>
        <h2>Just looking?</h2>
        <p className="soft">Try a small made-up shop, with pictures and some labels.</p>
      </div>
      <button type="button" className="button" disabled={example.isPending} onClick={() => example.mutate({})}>
        Use the example catalogue
      </button>
    </section>
  );
}

export function FilesStep(): ReactNode {
  const navigate = useNavigate();
  const empty = useApi("GET /api/overview").data?.items === 0;
  const { mutate, isPending, variables, sent, error } = useUpload((id) => navigate(`/staff/import?upload=${id}`));
  if (isPending) {
    return (
      <div className="drop-zone state" role="status">
        <h2>Uploading {counted(variables.length, "file")}</h2>
        <progress aria-label="Upload" max={variables.length} value={variables.length > 1 ? sent : undefined} />
        <p className="soft">{variables.length > 1 ? `${count(sent)} sent` : variables[0]?.path}</p>
      </div>
    );
  }
  return (
    <>
      <Problem error={error} />
      <DropZone onFiles={mutate} />
      {empty && <ExampleOffer />}
    </>
  );
}
