import { ImageOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTexts } from "./texts.ts";
import "./picture.css";

interface PictureProps {
  src: string | null | undefined;
  /** Leave it out where the title stands beside the picture. */
  alt?: string;
  /** `cover` fills the frame, which suits photos; `contain` shows all, which suits products. */
  fit?: "contain" | "cover";
  eager?: boolean;
  className?: string;
}

/** A square frame, unless `className` says otherwise, with a stand-in for a picture that is missing or broken. */
export function Picture({ src, alt = "", fit = "contain", eager, className = "" }: PictureProps): ReactNode {
  const { noPicture } = useTexts();
  const [broken, setBroken] = useState<string>();
  if (!src || broken === src) {
    return (
      <span className={`picture missing ${className}`} title={noPicture}>
        <ImageOff />
      </span>
    );
  }
  return (
    <span className={`picture ${fit} ${className}`}>
      {/* Keyed, or the last item's picture would stand beside the next item's title while this one loads. */}
      <img key={src} src={src} alt={alt} loading={eager ? "eager" : "lazy"} onError={() => setBroken(src)} />
    </span>
  );
}
