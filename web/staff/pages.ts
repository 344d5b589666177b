import {
  BadgeCheck,
  ChartLine,
  CircleHelp,
  Download,
  FolderTree,
  Gauge,
  Images,
  KeyRound,
  ListChecks,
  ListTodo,
  type LucideIcon,
  Settings,
  Upload,
  Users,
} from "lucide-react";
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

export const staffPages: StaffPage[] = [
  {
    path: "",
    load: async () => (await import("./overview/overview-page.tsx")).OverviewPage,
    link: { label: "Overview", icon: Gauge, section: "Work", key: "o" },
  },
  {
    path: "review",
    load: async () => (await import("./review/review-page.tsx")).ReviewPage,
    link: { label: "Review", icon: ListChecks, section: "Work", key: "r" },
  },
  { path: "review/groups", load: async () => (await import("./review/groups-page.tsx")).GroupsPage },
  {
    path: "audit",
    load: async () => (await import("./audit/audit-page.tsx")).AuditPage,
    link: { label: "Audit", icon: BadgeCheck, section: "Work", key: "a" },
  },
  {
    path: "doubts",
    load: async () => (await import("./doubts/doubts-page.tsx")).DoubtsPage,
    link: { label: "Doubtful labels", icon: CircleHelp, section: "Work", key: "d" },
  },
  {
    path: "items",
    load: async () => (await import("./items/items-page.tsx")).ItemsPage,
    link: { label: "Items", icon: Images, section: "Collection", key: "i" },
  },
  {
    path: "taxonomy",
    load: async () => (await import("./taxonomy/taxonomy-page.tsx")).TaxonomyPage,
    link: { label: "Taxonomy", icon: FolderTree, section: "Collection", key: "t" },
  },
  {
    path: "evaluation",
    load: async () => (await import("./evaluation/evaluation-page.tsx")).EvaluationPage,
    link: { label: "Evaluation", icon: ChartLine, section: "Collection", key: "e" },
  },
  {
    path: "import",
    load: async () => (await import("./import/import-page.tsx")).ImportPage,
    link: { label: "Import", icon: Upload, section: "Collection", key: "n" },
  },
  {
    path: "export",
    load: async () => (await import("./export/export-page.tsx")).ExportPage,
    link: { label: "Export", icon: Download, section: "Collection", key: "x" },
  },
  ...salesPages,
  {
    path: "jobs",
    load: async () => (await import("./jobs/jobs-page.tsx")).JobsPage,
    link: { label: "Jobs", icon: ListTodo, section: "Manage", key: "j" },
  },
  {
    path: "users",
    load: async () => (await import("./users/users-page.tsx")).UsersPage,
    link: { label: "Users", icon: Users, section: "Manage", key: "u", adminOnly: true },
  },
  {
    path: "keys",
    load: async () => (await import("./users/keys-page.tsx")).KeysPage,
    link: { label: "API keys", icon: KeyRound, section: "Manage" },
  },
  {
    path: "settings",
    load: async () => (await import("./settings/settings-page.tsx")).SettingsPage,
    link: { label: "Settings", icon: Settings, section: "Manage" },
  },
];
