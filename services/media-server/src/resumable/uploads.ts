import { demandProgress, StoreError, type Part, type Store } from '@buzz/media-library';
import type { S3Options } from '@buzz/media-library/s3';
import type { DataStore, Server } from '@tus/server';
import { Readable } from 'node:stream';
import { RequestError, wrongOffset } from '../http/errors.ts';
import type { DiskParts } from './disk-parts.ts';
import type { S3Parts } from './s3-parts.ts';

const PREFIX = '_tus/';
const LIFETIME_MS = 24 * 3_600_000;

/** The library's store, and the folder or the bucket that it was opened on. */
export type PartsPlace = { store: Store } & ({ dataFolder: string } | { s3: S3Options });

const keyOf = ({ id }: Part): string => PREFIX + id;

export const noSuchUpload = (): RequestError =>
  new RequestError('not_found', 'This key has no unfinished upload of that file here.');

/** tus throws plain objects with a status. Whatever else comes from it is the store's failure. */
function asOurs(error: unknown): Error {
  if (error instanceof RequestError || error instanceof StoreError) return error;
  const {
    status_code: status,
    body = '',
    code = '',
  } = error as { status_code?: number; body?: string; code?: string };
  if (status === 404 || status === 410) return noSuchUpload();
  if (status === 409) return wrongOffset();
  if (status === 413) return new RequestError('wrong_length', 'The body runs past Upload-Length.');
  if (status !== undefined && status < 500)
    return new RequestError('bad_request', `${body.trim()}.`);
  const isFull = ['ENOSPC', 'EDQUOT'].includes(code);
  return new StoreError(error instanceof Error ? error : new Error(body.trim()), { isFull });
}

/** The unfinished uploads of the tus protocol, kept in the store so that any server can go on with one. */
export class ResumableUploads {
  readonly #place: PartsPlace;
  readonly #receiving = new Set<() => void>();
  #isStopping = false;
  #loading: Promise<Server> | undefined;

  constructor(place: PartsPlace) {
    this.#place = place;
  }

  /** Makes an upload's room, unless it has it already, and gives how many of its bytes are there. */
  async open(upload: Part): Promise<number> {
    const offset = await this.offsetOf(upload);
    if (offset !== undefined) return offset;
    await this.#ask(upload, 'POST', { 'upload-length': String(upload.size) });
    return 0;
  }

  /** Undefined if it has no room. A request that is still writing to it on this server is ended first. */
  async offsetOf(upload: Part): Promise<number | undefined> {
    try {
      return await this.#ask(upload, 'HEAD');
    } catch (error) {
      if (!(error instanceof RequestError) || error.code !== 'not_found') throw error;
      // The S3 store takes an outage for absence, and its client would start from zero.
      if (await this.#place.store.stat(`${keyOf(upload)}.info`)) throw new StoreError(error);
      return undefined;
    }
  }

  /** Writes a body at an offset, and gives the new one. What came before a cut is kept. */
  async append(upload: Part, offset: number, body: AsyncIterable<Uint8Array>): Promise<number> {
    const chunks = demandProgress(body);
    let senderFault: unknown;
    // Closing a stream that has already ended or failed throws, so `end` is kept only until then.
    let end = (): void => undefined;
    const stream = new ReadableStream<Uint8Array>({
      start: (controller) => {
        end = () => controller.close();
      },
      pull: async (controller) => {
        const next = this.#isStopping
          ? undefined
          : await chunks.next().catch((error: unknown) => {
              this.#receiving.delete(end);
              throw (senderFault = error);
            });
        if (next && !next.done) return controller.enqueue(next.value);
        this.#receiving.delete(end);
        controller.close();
      },
      cancel: () => void this.#receiving.delete(end),
    });
    this.#receiving.add(end);
    try {
      const headers = {
        'content-type': 'application/offset+octet-stream',
        'upload-offset': String(offset),
      };
      const reached = await this.#ask(upload, 'PATCH', headers, stream);
      if (reached === upload.size || !this.#isStopping) return reached;
      const problem = 'The server is restarting, and has kept what it received.';
      throw new RequestError('shutting_down', problem, { Connection: 'close' });
    } catch (error) {
      throw senderFault ?? error;
    } finally {
      this.#receiving.delete(end);
      void chunks.return(undefined);
    }
  }

  /** The bytes of an upload that has them all. */
  async read(upload: Part, signal: AbortSignal): Promise<Readable> {
    const { store } = this.#place;
    // A server may have died between the last part and joining the parts.
    if (!(await store.stat(keyOf(upload))))
      await this.#withStore((parts) => parts.write(Readable.from([]), keyOf(upload), upload.size));
    const taken =
      'dataFolder' in this.#place
        ? await this.#withStore((parts) =>
            (parts as DiskParts).takeIfShortOfRoom(keyOf(upload), upload.size, signal),
          ).catch((error: unknown) => {
            // A sender who has left is no failure of the store.
            signal.throwIfAborted();
            throw error;
          })
        : undefined;
    const bytes = taken ?? (await store.get(keyOf(upload)));
    if (!bytes) throw noSuchUpload();
    return bytes;
  }

  /** It fails where nothing is left to abort. Releasing the reservation removes the objects in any case. */
  async abort(upload: Part): Promise<void> {
    await this.#withStore((parts) => parts.remove(keyOf(upload))).catch(() => undefined);
  }

  /**
   * Frees the parts that S3 holds of expired uploads, which no listing shows. Call it from time to
   * time. The library's garbage collection erases the rest.
   */
  async removeExpired(): Promise<void> {
    if (!('s3' in this.#place)) return;
    const cutoff = new Date(Date.now() - LIFETIME_MS);
    await this.#withStore((parts) => (parts as S3Parts).abortOlderThan(PREFIX, cutoff));
  }

  /** Before a shutdown: each request under way keeps what it has received, and tells its client to resume. */
  stop(): void {
    this.#isStopping = true;
    for (const end of this.#receiving) end();
    this.#receiving.clear();
  }

  async #withStore<Result>(work: (parts: DataStore) => Promise<Result>): Promise<Result> {
    return work((await this.#server()).datastore).catch((error: unknown) => {
      throw asOurs(error);
    });
  }

  /** No request of a client's reaches tus as it came, so its open GET cannot be reached either. */
  async #ask(
    upload: Part,
    method: 'POST' | 'HEAD' | 'PATCH',
    given: Record<string, string> = {},
    body?: ReadableStream<Uint8Array>,
  ): Promise<number> {
    const url = `http://tus/${keyOf(upload)}`;
    const headers = { 'tus-resumable': '1.0.0', ...given };
    const request = new Request(url, { method, headers, ...(body && { body, duplex: 'half' }) });
    const answer = await (await this.#server()).handleWeb(request);
    if (!answer.ok) throw asOurs({ status_code: answer.status, body: await answer.text() });
    return Number(answer.headers.get('upload-offset'));
  }

  #server(): Promise<Server> {
    return (this.#loading ??= loadServer(this.#place));
  }
}

async function loadServer(place: PartsPlace): Promise<Server> {
  const { Server } = await import('@tus/server');
  const datastore =
    's3' in place
      ? new (await import('./s3-parts.ts')).S3Parts(place.s3)
      : new (await import('./disk-parts.ts')).DiskParts(place.dataFolder);
  const keyIn = ({ url }: Request): string => new URL(url).pathname.slice(1);
  return new Server({
    path: '/',
    datastore,
    namingFunction: keyIn,
    getFileIdFromRequest: keyIn,
    // A client that asks again has given its earlier request up.
    lockDrainTimeout: 1,
    onResponseError(_, error) {
      throw asOurs(error);
    },
  });
}
