import { LRUCache } from "lru-cache";

const FRESH_MS = 250;

/**
 * Spares the busiest routes a read of the store on every request. A change made through this server clears it;
 * one made by another process shows within a quarter of a second.
 */
export class Recent {
  readonly #answers = new LRUCache<string, Promise<unknown>>({ max: 1000, ttl: FRESH_MS });

  get<T>(name: string, read: () => Promise<T>): Promise<T> {
    let answer = this.#answers.get(name);
    if (!answer) {
      answer = read();
      this.#answers.set(name, answer);
    }
    return answer as Promise<T>;
  }

  clear(): void {
    this.#answers.clear();
  }
}
