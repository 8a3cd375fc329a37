// Two things that Linux must be told, and that Node has no call for.
import type { DecodeMemory } from '@buzz/media-library';
import type { Server } from 'node:net';
import { promisify } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { LibraryHandle } from 'koffi';

const IPPROTO_TCP = 6;
const TCP_NOTSENT_LOWAT = 25;
const MAX_UNSENT_BYTES = 64 * 1024;
/** Below this there is too little garbage to be worth a pause. */
const MIN_RESIDENT_BYTES = 256 * 1024 * 1024;

/** The process is to stay within two budgets, and the rest is for what estimates miss. */
const BUDGETS_BEFORE_COLLECTING = 1.75;

const loadLibc = async (): Promise<LibraryHandle> => (await import('koffi')).default.load(null);

/**
 * Linux takes up to 4 MB for each connection whose reader has paused, and slows all of them down once
 * its memory for TCP runs short. This limits what waits unsent, and not what is on its way, so a fast
 * line loses nothing. Connections inherit it from the listening socket.
 */
export async function limitUnsentBytes(listening: Server): Promise<void> {
  if (process.platform !== 'linux') return;
  const { fd } = Reflect.get(listening, '_handle') as { fd: number };
  const setsockopt = (await loadLibc()).func('int setsockopt(int, int, int, int *, uint32_t)');
  if (setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, [MAX_UNSENT_BYTES], 4) !== 0)
    throw new Error('The system refused TCP_NOTSENT_LOWAT.');
}

type Trim = (keptBytes: number) => Promise<unknown>;

let collectGarbage: (() => void) | undefined;
let loadingTrim: Promise<Trim | undefined> | undefined;

/**
 * V8 is in no hurry to free the last picture's pixels, and glibc then keeps them for each thread.
 * Collecting them pauses all requests, so it is done only when the next pictures need the room.
 */
export async function releaseUnusedMemory({
  neededBytes,
  budgetBytes,
}: DecodeMemory): Promise<void> {
  const allowed = BUDGETS_BEFORE_COLLECTING * budgetBytes - neededBytes;
  if (process.memoryUsage.rss() < Math.max(MIN_RESIDENT_BYTES, allowed)) return;
  if (!collectGarbage) setFlagsFromString('--expose-gc');
  (collectGarbage ??= runInNewContext('gc') as () => void)();
  loadingTrim ??= loadLibc()
    .then((libc) => promisify(libc.func('int malloc_trim(size_t)').async) as Trim)
    // Other C libraries have no such call, and no need of it.
    .catch(() => undefined);
  const trim = await loadingTrim;
  await trim?.(0);
}
