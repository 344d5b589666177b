interface Waiting<In, Out> {
  readonly input: In;
  readonly resolve: (output: Out) => void;
  readonly reject: (error: unknown) => void;
}

/** Gathers single inputs into batches of `size`. A smaller one goes only when one of the `workers` would be idle. */
export function batcher<In, Out>(
  size: number,
  workers: number,
  run: (inputs: In[]) => Promise<readonly Out[]>,
): (input: In) => Promise<Out> {
  const waiting: Waiting<In, Out>[] = [];
  let running = 0;
  const send = (): void => {
    while (waiting.length >= size || (waiting.length > 0 && running < workers)) {
      const batch = waiting.splice(0, size);
      running++;
      run(batch.map(({ input }) => input))
        .then((outputs) => {
          for (const [at, { resolve }] of batch.entries()) resolve(outputs[at]);
        })
        .catch((error) => {
          for (const { reject } of [...batch, ...waiting.splice(0)]) reject(error);
        })
        .finally(() => {
          running--;
          send();
        });
    }
  };
  return (input) =>
    new Promise((resolve, reject) => {
      waiting.push({ input, resolve, reject });
      send();
    });
}
