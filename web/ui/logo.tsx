import type { ReactNode } from "react";
import mark from "./logo.svg";
import "./logo.css";

export function Logo(): ReactNode {
  return (
    <span className="logo">
      <img src={mark} alt="" width={26} height={26} />
      Shelfmark
    </span>
  );
}
