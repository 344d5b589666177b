import { FileUp } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { toast } from "../../ui/toasts.tsx";
import { type ChosenFile, droppedFiles, pickedFiles } from "./dropped-files.ts";
import "./drop-zone.css";

interface FileButtonProps {
  label: string;
  takes: "file" | "files" | "folder";
  primary?: boolean;
  onFiles: (files: ChosenFile[]) => void;
}

export function FileButton({ label, takes, primary, onFiles }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={primary ? "button primary" : "button"} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={takes === "files"}
        {...(takes === "folder" && { webkitdirectory: "" })}
        onChange={({ target }) => {
          if (target.files?.length) onFiles(pickedFiles(target.files));
          // Or choosing the same file again, once it is mended, would do nothing.
          target.value = "";
        }}
      />
    </>
  );
}

export function DropZone({ onFiles }: { onFiles: (files: ChosenFile[]) => void }): ReactNode {
  const [over, setOver] = useState(false);
  return (
    <section
      className="drop-zone state"
      aria-label="Files to import"
      data-over={over}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        droppedFiles(event.dataTransfer).then(onFiles, toast);
      }}
    >
      <span className="state-icon">
        <FileUp />
      </span>
      <h2>Drop a catalogue or photos here</h2>
      <p className="soft">
        A spreadsheet, a shop's export or a product feed, with its folder of pictures if it has one. Or just photos.
      </p>
      <div className="row">
        <FileButton label="Choose files" takes="files" primary onFiles={onFiles} />
        <FileButton label="Choose a folder" takes="folder" onFiles={onFiles} />
      </div>
    </section>
  );
}
