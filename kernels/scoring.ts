// All that the cascade runs for an item, in one module so that its parts share one memory.
export { heapBase } from "./parts/arena";
export { familySums, fuse, roots } from "./parts/fusion";
export { byCategory, cosines, weighNeighbours } from "./parts/neighbours";
export { largest, likeliest, maximum, total } from "./parts/ranking";
export { intern } from "./parts/table";
export { scale } from "./parts/vector";
export { scoreWords, setCache, setVocabulary, setWeights } from "./parts/words";
