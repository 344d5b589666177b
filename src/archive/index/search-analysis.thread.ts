export { analyseBlock } from "./analyse.ts";
