// The way of one file: clean it by the server's policy, stop where it would give its owner away, send it.
import type { ByteLimits } from '@buzz/media-validation';
import type { Removed } from '@buzz/media-validation/clean';
import type { Descriptor, ServerInfo } from './answers.ts';
import type { Input } from './bytes.ts';
import type { Connection } from './connection.ts';
import { BlossomError } from './errors.ts';
import { textTypeOf, withExtension } from './names.ts';
import type { Conversion, Prepared, PrepareJob, Ready, Treatment } from './prepare.ts';
import type { Watch } from './progress.ts';
import type { SendingOptions } from './sending.ts';
import { store } from './store.ts';

/** How a server says that it has no `PUT /media`. */
const NO_ROUTE = [404, 405, 501];

/** Runs `prepare` of `@buzz/blossom-client/prepare`, such as in a worker or with codecs. */
export type Preparer = (input: Input, job: PrepareJob, watch: Watch) => Promise<Prepared>;

/** How one file is uploaded. */
export interface UploadOptions extends SendingOptions {
  /** Default: a `File`'s own. It is sent only to a server that offers names. */
  name?: string | undefined;
  /** False keeps the name on this device. */
  sendsName?: boolean | undefined;
  /** The type of a text file, such as `text/csv`. Default: by the name, or else a `Blob`'s own. */
  type?: string | undefined;
  /** Sends a document's exact bytes, and a file that was `stopped`. Photos, video and sound are still cleaned. */
  asIs?: boolean | undefined;
  /** Default: the server's. */
  policy?: PrepareJob['policy'] | undefined;
  /** Default: the server's, or else the policy's. */
  maxBytes?: Partial<ByteLimits> | undefined;
}

/** A stored file, and what cleaning did to it. */
export interface Uploaded extends Treatment {
  descriptor: Descriptor;
  /** `server` converted what this device had stripped. `nobody` is a file that went as it is. */
  cleanedBy: Ready['cleanedBy'];
  /** The server says that this key had these bytes already. */
  wasOwned: boolean;
}

const union = <Item>(ours: Item[], theirs: Item[] = []): Item[] => [
  ...new Set([...ours, ...theirs]),
];

/** A server that we know nothing of may be tried, but not with frames that the owner has cut. */
function canConvert(info: ServerInfo | undefined, conversion: Conversion): boolean {
  if (!info) return conversion.refusal.code !== 'cannot_clean';
  return !conversion.isVideo || info.features.includes('convert-video');
}

const defaultPreparer: Preparer = async (input, job, watch) =>
  (await import('./prepare.ts')).prepare(input, job, watch);

export class Uploader {
  readonly #connection: Connection;
  readonly #prepare: Preparer;
  /** The server has no `/info`, and has shown that it wants the policy `buzz`. */
  #isStrict = false;

  constructor(connection: Connection, prepare: Preparer = defaultPreparer) {
    this.#connection = connection;
    this.#prepare = prepare;
  }

  async upload(input: Input, options: UploadOptions): Promise<Uploaded> {
    const info = await this.#connection.info(options);
    const name = options.name ?? (input instanceof File ? input.name : undefined);
    const knownPolicy = options.policy ?? info?.policy ?? (this.#isStrict ? 'buzz' : undefined);
    const job: PrepareJob = {
      policy: knownPolicy ?? 'standard',
      maxBytes: options.maxBytes ?? info?.limits.maxBytes,
      maxDurationSecs: info?.limits.maxDurationSecs,
      pubkey: await this.#connection.pubkey(options),
      declaredType:
        options.type ?? textTypeOf(name ?? '') ?? (input instanceof Blob ? input.type : undefined),
      asIs: options.asIs,
    };
    const send = (ready: Ready): Promise<Uploaded> =>
      this.#send(ready, info, {
        ...options,
        name: options.sendsName === false ? undefined : name,
      }).finally(ready.close);

    const first = await this.#ready(input, job, options);
    try {
      return await send(first);
    } catch (error) {
      if (knownPolicy || !(error instanceof BlossomError) || error.kind !== 'refused') throw error;
      if (error.status === undefined || first.cleanedBy === 'nobody') throw error;
      // A server without `/info` may be a relay of Block's buzz.
      const second = await this.#ready(input, { ...job, policy: 'buzz' }, options);
      if (second.sha256 === first.sha256 && second.cleanedBy === first.cleanedBy) {
        await second.close?.();
        throw error;
      }
      const uploaded = await send(second);
      this.#isStrict ||= error.status === 422;
      return uploaded;
    }
  }

  async #ready(input: Input, job: PrepareJob, { signal, onProgress }: Watch): Promise<Ready> {
    const prepared = await this.#prepare(input, job, { signal, onProgress });
    if (prepared.status !== 'ready') throw new BlossomError(prepared.status, prepared.problem);
    return prepared;
  }

  async #send(
    ready: Ready,
    info: ServerInfo | undefined,
    options: UploadOptions,
  ): Promise<Uploaded> {
    const { conversion, cleanedBy, ext } = ready;
    if (conversion && !canConvert(info, conversion))
      throw new BlossomError('refused', conversion.refusal);
    if (conversion && !conversion.isStripped && !options.asIs) {
      const message = `${conversion.refusal.message} Its metadata cannot be removed here, so the server would see it.`;
      throw new BlossomError('stopped', { code: 'cannot_strip', message });
    }

    const parcel = {
      ...ready,
      verb: conversion ? ('media' as const) : ('upload' as const),
      keepMetadata: cleanedBy === 'nobody' && options.asIs === true,
      name: options.name && ext ? withExtension(options.name, ext) : options.name,
    };
    const { wasOwned, removed, changes, remarks, ...descriptor } = await store(
      this.#connection,
      parcel,
      info ?? {},
      options,
    ).catch((error: unknown) => {
      const lacksRoute = error instanceof BlossomError && NO_ROUTE.includes(error.status ?? 0);
      throw conversion && lacksRoute && !info
        ? new BlossomError('refused', conversion.refusal)
        : error;
    });
    return {
      descriptor,
      cleanedBy,
      wasOwned: wasOwned ?? false,
      removed: union(ready.removed, removed as Removed[] | undefined),
      changes: union(ready.changes, changes),
      remarks: union(ready.remarks, remarks),
    };
  }
}
