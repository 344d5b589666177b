import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import { salesPages } from "../sales/pages.ts";

export const SECTIONS = ["Work", "Collection", "Archive", "Manage"] as const;

export interface StaffPage {
  /** Under /staff. */
  path: string;
  load: () => Promise<ComponentType>;
  /** Its line in the navigation, if it has one. `key` opens it when typed after G. */
  link?: { label: string; icon: LucideIcon; section: (typeof SECTIONS)[number]; key?: string; adminOnly?: boolean };
}

export const staffPages: StaffPage[] = [...salesPages];
