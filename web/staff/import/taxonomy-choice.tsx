import { type ReactNode, useState } from "react";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextArea } from "../../ui/field.tsx";
import { Problem } from "../../ui/states.tsx";
import { FileButton } from "./drop-zone.tsx";
import { useUpload } from "./upload.ts";

interface TaxonomyChoiceProps {
  /** With the upload that holds the taxonomy, and what to call it. */
  onUploaded: (upload: string, name: string) => unknown;
}

/** The two ways to bring a taxonomy: as a file, or typed. */
export function TaxonomyChoice({ onUploaded }: TaxonomyChoiceProps): ReactNode {
  const [typing, setTyping] = useState(false);
  const file = useUpload((upload, [{ path }]) => onUploaded(upload, path));
  const typed = useUpload(async (upload) => {
    await onUploaded(upload, "your list");
    setTyping(false);
  });
  const path = "categories.txt";
  return (
    <>
      <div className="row">
        <FileButton label="Upload a taxonomy" takes="file" onFiles={file.mutate} />
        <button type="button" className="button" onClick={() => setTyping(true)}>
          Type a list
        </button>
        {file.isPending && <span className="spinner" role="status" aria-label="Uploading" />}
      </div>
      <p className="soft small">
        A file with one category a line, a spreadsheet, or the file that Google, Shopify, GS1 or the IPTC publishes.
      </p>
      <Problem error={file.error} />
      {typing && (
        <FormDialog
          title="Type your categories"
          action="Use these"
          request={typed}
          onClose={() => setTyping(false)}
          onSubmit={({ list }) => typed.mutate([{ path, file: new File([list], path) }])}
        >
          <TextArea
            label="Categories"
            hint="One a line, with > between levels: Home > Lamps"
            name="list"
            rows={10}
            required
          />
        </FormDialog>
      )}
    </>
  );
}
