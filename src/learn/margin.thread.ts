export { fitBlocks } from "./margin.ts";
