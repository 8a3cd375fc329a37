import pLimit from 'p-limit';
import { endIdleThreads } from './threads.ts';

/** Work that needs this much takes seconds, beside which a thread's start is nothing. */
const VERY_LARGE_BYTES = 400 * 1024 * 1024;

/** Runs `work` when there is room for it. `memoryBytes` is an estimate of the most that it holds. */
export type InTurn = <Result>(
  job: { kind: 'image' | 'video'; memoryBytes: number },
  work: () => Promise<Result>,
) => Promise<Result>;

export interface TurnOptions {
  /** A queue that every decode and conversion goes through, such as to share a server fairly. */
  inTurn?: InTurn;
  /** The most that `inTurn` grants a picture. A HEIC is decoded on only as many cores as fit in it. */
  maxMemoryBytes?: number;
  signal?: AbortSignal;
}

/** sharp runs on the threads that also read files, so by default it may take only half of them. */
const inOrder = pLimit(Math.ceil((Number(process.env['UV_THREADPOOL_SIZE']) || 4) / 2));

/** Runs work on a picture through the caller's queue, unless the caller has given up by then. */
export function whenItsTurn<Result>(
  { inTurn, signal }: TurnOptions,
  memoryBytes: number,
  work: () => Promise<Result>,
): Promise<Result> {
  const unlessAborted = async (): Promise<Result> => {
    signal?.throwIfAborted();
    if (memoryBytes > VERY_LARGE_BYTES) await endIdleThreads();
    return work();
  };
  return inTurn ? inTurn({ kind: 'image', memoryBytes }, unlessAborted) : inOrder(unlessAborted);
}
