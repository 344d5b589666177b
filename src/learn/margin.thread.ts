import { moved } from "../io/moved.ts";
import { type BlockFit, fitBlocks, type MarginTask } from "./margin.ts";

/** With 10,000 categories the fits are most of training's memory, so they are handed over and not copied. */
export function fit(task: MarginTask): BlockFit[] {
  const fits = fitBlocks(task);
  return moved(
    fits,
    fits.flatMap(({ scores, places, values }) => [scores, places, values]),
  );
}
