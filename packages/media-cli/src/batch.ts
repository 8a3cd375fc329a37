import { asFailure } from './failure.ts';
import type { Output } from './output.ts';

export interface Run {
  output: Output;
  /** Ctrl-C. */
  signal: AbortSignal;
}

/** One item that fails does not stop the rest. `field` is what the JSON calls an item. */
export async function forEach(
  { output, signal }: Run,
  field: 'file' | 'url' | 'blob',
  items: readonly string[],
  handle: (item: string) => Promise<void>,
): Promise<void> {
  for (const item of items) {
    try {
      await handle(item);
    } catch (error) {
      if (!signal.aborted) output.failure({ [field]: item }, asFailure(error));
    }
    signal.throwIfAborted();
  }
}
