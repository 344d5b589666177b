import type { StaffPage } from "../staff/pages.ts";

export const salesPages: StaffPage[] = [];
