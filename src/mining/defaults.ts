/** In a file of their own, so that `--help` shows them without loading the crawler. */
export const MINING_DEFAULTS = { depth: 2, maxPages: 2000, delay: 0.25 } as const;
