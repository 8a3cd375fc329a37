import type { Readable, Writable } from 'node:stream';

/** What all downloads together may send in one turn of the event loop. */
const BYTES_PER_TURN = 256 * 1024;

/** So few cannot make a turn long, and waiting would only slow them. */
const FEW_DOWNLOADS = 16;

let downloads = 0;
const waiting: (() => void)[] = [];
let sentThisTurn = 0;
let isTurnEnding = false;

function endTurn(): void {
  isTurnEnding = false;
  sentThisTurn = 0;
  waiting.shift()?.();
  if (waiting.length > 0) endTurnSoon();
}

function endTurnSoon(): void {
  if (!isTurnEnding) setImmediate(endTurn);
  isTurnEnding = true;
}

/**
 * As `pipe`, but downloads take turns. Node accepts one connection in each turn of its event loop,
 * so if hundreds of downloads all sent in every turn, a new reader would wait for seconds.
 */
export function pump(body: Readable, outgoing: Writable): void {
  const goOn = (): void => {
    const isItsTurn = sentThisTurn < BYTES_PER_TURN && waiting.length === 0;
    if (isItsTurn || downloads <= FEW_DOWNLOADS) return void body.resume();
    waiting.push(() => body.resume());
    endTurnSoon();
  };
  downloads += 1;
  body.once('close', () => (downloads -= 1));
  outgoing.on('drain', goOn);
  body.once('end', () => outgoing.end());
  body.on('data', (chunk: Uint8Array) => {
    body.pause();
    sentThisTurn += chunk.length;
    endTurnSoon();
    if (outgoing.write(chunk)) goOn();
  });
}
