export interface FetchFault extends ErrorOptions {
  /** The HTTP status, when the server answered. */
  readonly status?: number;
  /** Whether the same request may succeed later. */
  readonly passing?: boolean;
  /** What the server's Retry-After asked for. */
  readonly retryAfterMs?: number;
}

/** Why one URL could not be fetched, in a few words that fit a summary. */
export class FetchError extends Error {
  override readonly name = "FetchError";
  readonly status: number | undefined;
  readonly passing: boolean;
  readonly retryAfterMs: number | undefined;

  constructor(reason: string, fault: FetchFault = {}) {
    super(reason, fault);
    this.status = fault.status;
    this.passing = fault.passing ?? false;
    this.retryAfterMs = fault.retryAfterMs;
  }
}
