// Resumable uploads by tus 1.0.0. The server derives an upload's URL from the signer and the hash, so
// a client that starts anew finds its upload again, and keeps no state.
import { sizeOf, sliceOf } from './bytes.ts';
import type { Call } from './connection.ts';
import { BlossomError, serverError, unlessAbsent } from './errors.ts';
import { wait } from './progress.ts';
import {
  deliver,
  PAUSES_SECS,
  reportSent,
  type Delivery,
  type Sending,
  type Stored,
} from './sending.ts';

const TUS = { 'Tus-Resumable': '1.0.0' };
const CANCEL_SECS = 5;
/** A server on S3 keeps whole parts of this size. */
const PART_BYTES = 5 << 20;

/**
 * A proxy that buffers requests loses a whole chunk with each cut, so a chunk is a twentieth of the
 * file. Smaller ones than the minimum waste round trips, and proxies refuse much larger ones.
 */
function chunkBytesFor(size: number): number {
  return PART_BYTES * Math.min(Math.max(Math.floor(size / 20 / PART_BYTES), 1), 12);
}

const pathOf = ({ parcel }: Sending): string => `tus/${parcel.verb}/${parcel.sha256}`;

function offsetIn(headers: Headers, min: number, max: number): number {
  const offset = Number(headers.get('Upload-Offset') ?? NaN);
  if (Number.isInteger(offset) && offset >= min && offset <= max) return offset;
  throw serverError('not_blossom', 'The server gave no valid offset for the upload.');
}

async function findOffset(sending: Sending): Promise<number | undefined> {
  const { connection, parcel, token, watch } = sending;
  const headers = await connection
    .tell({ method: 'HEAD', path: pathOf(sending), token, headers: TUS }, watch)
    .catch(unlessAbsent);
  return headers && offsetIn(headers, 0, sizeOf(parcel.content));
}

async function create({ connection, parcel, token, watch }: Sending): Promise<void> {
  const headers = {
    ...TUS,
    'Upload-Length': String(sizeOf(parcel.content)),
    'X-SHA-256': parcel.sha256,
    'X-Content-Type': parcel.type,
  };
  await connection.tell({ method: 'POST', path: `tus/${parcel.verb}`, token, headers }, watch);
}

async function sendFrom(sending: Sending, start: number): Promise<Delivery> {
  const { connection, parcel, token, watch } = sending;
  const size = sizeOf(parcel.content);
  for (let offset = start; ;) {
    const length = Math.min(chunkBytesFor(size), size - offset);
    const call: Call = {
      method: 'PATCH',
      path: pathOf(sending),
      headers: {
        ...TUS,
        'Upload-Offset': String(offset),
        'Content-Type': 'application/offset+octet-stream',
        'X-Content-Type': parcel.type,
      },
      body: sliceOf(parcel.content, offset, length),
    };
    if (offset + length === size) return deliver(sending, call, offset);
    const onSent = (bytes: number): void => reportSent(sending, offset + bytes);
    const headers = await connection.tell({ ...call, token, onSent }, watch);
    offset = offsetIn(headers, offset + 1, offset + length);
  }
}

/** Parts that stay would count against the quota until they expire. */
async function discardParts(sending: Sending): Promise<void> {
  const { connection, token } = sending;
  const call: Call = { method: 'DELETE', path: pathOf(sending), token, headers: TUS };
  await connection.tell(call, { signal: AbortSignal.timeout(CANCEL_SECS * 1000) }).catch(() => {});
}

const canResumeAfter = (error: unknown): boolean =>
  error instanceof BlossomError &&
  (error.isTransient || ['wrong_offset', 'not_found'].includes(error.code));

export async function sendResumably(
  sending: Sending,
  findOwned: () => Promise<Stored | undefined>,
): Promise<Delivery> {
  const { watch } = sending;
  let [furthest, failures] = [0, 0];
  try {
    for (;;) {
      try {
        const offset = await findOffset(sending);
        if (offset === undefined) {
          // The answer to the last chunk may have been lost.
          const stored = failures > 0 && (await findOwned());
          if (stored) return { stored: { ...stored, wasOwned: false }, isNew: true };
          await create(sending);
        } else if (offset > furthest) [furthest, failures] = [offset, 0];
        return await sendFrom(sending, offset ?? 0);
      } catch (error) {
        const pauseSecs = PAUSES_SECS[failures++];
        if (pauseSecs === undefined || !canResumeAfter(error)) throw error;
        if (pauseSecs > 0) await wait(pauseSecs, 'away', watch);
      }
    }
  } catch (error) {
    if (watch.signal?.aborted && !watch.keepsParts) await discardParts(sending);
    throw error;
  }
}
