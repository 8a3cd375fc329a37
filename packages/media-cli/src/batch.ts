import { asFailure } from './failure.ts';
import type { Output } from './output.ts';

export interface Run {
  output: Output;
  /** Ctrl-C. */
  signal: AbortSignal;
}

/** One item that fails does not stop the rest. `field` is what the JSON calls an item. */
export async function forEach(
  run: Run,
  field: 'file' | 'url' | 'blob' | 'link',
  items: readonly string[],
  handle: (item: string) => Promise<void>,
): Promise<void> {
  for (const item of items) await attempt(run, { [field]: item }, () => handle(item));
}

/** Does the work, and tells of its failure. */
export async function report(
  { output, signal }: Run,
  subject: Record<string, string>,
  work: () => Promise<void>,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    const failure = asFailure(error);
    // Ctrl-C breaks whatever was under way, but a file that was published despite it must be named.
    if (!signal.aborted || failure.code === 'cancel_failed') output.failure(subject, failure);
  }
}

/** As `report`, but Ctrl-C ends the command. */
export async function attempt(...[run, subject, work]: Parameters<typeof report>): Promise<void> {
  await report(run, subject, work);
  run.signal.throwIfAborted();
}
