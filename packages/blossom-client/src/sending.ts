import type * as z from 'zod/mini';
import { fractionIn, readJson, storedSchema } from './answers.ts';
import { sizeOf, type Input } from './bytes.ts';
import type { Call, Connection, Token } from './connection.ts';
import { BlossomError, serverError } from './errors.ts';
import type { Watch } from './progress.ts';

/** Asks for a sign of life during long work, so that no proxy gives up. */
const ACCEPT_PROGRESS = { Accept: 'application/json, application/x-ndjson' };

/** The pauses between tries that bring nothing: about a minute, in which a server can restart. */
export const PAUSES_SECS = [0, 1, 2, 4, 8, 15, 30];

export interface Parcel {
  /** `upload` stores the exact bytes, and `media` has the server convert them. */
  verb: 'upload' | 'media';
  content: Input;
  sha256: string;
  type: string;
  keepMetadata: boolean;
  name: string | undefined;
}

export type Stored = z.infer<typeof storedSchema>;

export interface Delivery {
  stored: Stored;
  /** This upload made the signer an owner, so cancelling has to delete. */
  isNew: boolean;
}

export interface SendingOptions extends Watch {
  /** After an abort, the server keeps what it has of a large file, so that a later upload resumes. */
  keepsParts?: boolean | undefined;
}

/** One file on its way. */
export interface Sending {
  connection: Connection;
  parcel: Parcel;
  token: Token;
  watch: SendingOptions;
}

export function reportSent({ parcel, watch }: Sending, bytes: number): void {
  const size = sizeOf(parcel.content);
  watch.onProgress?.(
    bytes < size
      ? { stage: 'sending', fraction: bytes / size }
      : { stage: parcel.verb === 'media' ? 'converting' : 'storing' },
  );
}

/**
 * Sends the request that ends the file, whose body starts at `offset`. Once its last byte has left,
 * hanging up might not stop the server, so an abort waits for the answer, to learn what to delete.
 */
export async function deliver(sending: Sending, call: Call, offset: number): Promise<Delivery> {
  const { connection, parcel, token, watch } = sending;
  const { signal, onProgress } = watch;
  signal?.throwIfAborted();
  const hangUp = new AbortController();
  let isAllSent = false;
  const onAbort = (): unknown =>
    isAllSent ? onProgress?.({ stage: 'cancelling' }) : hangUp.abort(signal?.reason);
  const onSent = (bytes: number): void => {
    isAllSent = offset + bytes === sizeOf(parcel.content);
    reportSent(sending, offset + bytes);
  };
  const onHeard = (text: string): void => {
    const fraction = fractionIn(text);
    if (fraction !== undefined && !signal?.aborted) onProgress?.({ stage: 'converting', fraction });
  };
  const onFailure = (error: BlossomError): void => {
    if (signal?.aborted) throw error;
    isAllSent = false;
  };

  signal?.addEventListener('abort', onAbort);
  try {
    const answer = await connection.request(
      {
        ...call,
        headers: { ...call.headers, ...ACCEPT_PROGRESS },
        token,
        onSent,
        onHeard,
        onFailure,
      },
      { signal: hangUp.signal, onProgress },
    );
    const stored = await readJson(answer, storedSchema);
    // Of a server that does not say, only bytes that are new to it are known to be new to the signer.
    return { stored, isNew: !(stored.wasOwned ?? answer.status !== 201) };
  } catch (error) {
    if (!signal?.aborted) throw error;
    if (isAllSent && error instanceof BlossomError && error.status === undefined) {
      const message = 'The server did not confirm the cancellation, and may have stored the file.';
      throw serverError('cancel_failed', message);
    }
    throw signal.reason;
  } finally {
    signal?.removeEventListener('abort', onAbort);
  }
}
