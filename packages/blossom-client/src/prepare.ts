// All that happens to a file before it is sent. It needs no server, so it can run in a worker.
import { findBuriedMetadata, withDocuments } from '@buzz/media-documents';
import {
  findPrivateKey,
  validate,
  type ByteLimits,
  type ByteSource,
  type PrivateKeyKind,
} from '@buzz/media-validation';
import {
  clean as cleanWithoutCodecs,
  type Cleaned,
  type CleanOptions,
  type NeedsCodec,
  type Removed,
  type Untouched,
} from '@buzz/media-validation/clean';
import { schnorr } from '@noble/curves/secp256k1.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { blobOf, hashed, piecesOf, sha256Of, sizeOf, steadySourceOf, type Input } from './bytes.ts';
import type { Problem } from './errors.ts';
import type { Watch } from './progress.ts';

/** Each costs a multiplication on the curve, and a list of checksums is all candidates. */
const MAX_KEY_QUESTIONS = 1000;

const KEYS: Record<PrivateKeyKind, string> = {
  own: 'your own private key',
  nsec: 'a private key (nsec)',
  pem: 'a private key',
};

/** What the client asks of `prepare`. It is plain data, which `postMessage` can carry. */
export interface PrepareJob {
  policy: 'standard' | 'buzz';
  maxBytes?: Partial<ByteLimits> | undefined;
  maxDurationSecs?: number | undefined;
  /** The signer's, to know its private key in a file. */
  pubkey: string;
  declaredType?: string | undefined;
  asIs?: boolean | undefined;
}

/** What cleaning did to a file. */
export interface Treatment {
  removed: Removed[];
  /** Empty unless the file got new pixels or sound. */
  changes: string[];
  /** Content that stays and is easy to overlook, such as a document's comments. */
  remarks: string[];
}

/** Work that only a server can do, and why this device cannot. */
export interface Conversion {
  isVideo: boolean;
  isStripped: boolean;
  refusal: Problem;
}

/** The bytes to send. */
export interface Ready extends Treatment {
  status: 'ready';
  content: Input;
  sha256: string;
  type: string;
  /** Of the cleaned file's format. */
  ext?: string | undefined;
  cleanedBy: 'device' | 'server' | 'nobody';
  conversion?: Conversion;
  /** Frees a temporary file behind `content`. */
  close?: () => Promise<void>;
}

/** What `prepare` answers. For a `Blob` it is plain data too. */
export type Prepared = Ready | { status: 'stopped' | 'refused'; problem: Problem };

/** What `clean` of `@buzz/media-validation` gives, or `cleanMedia` of `@buzz/media-transform`. */
export type CleanerResult =
  | (Cleaned & Partial<Pick<Ready, 'changes' | 'close'>>)
  | NeedsCodec
  | Untouched
  | { status: 'refused'; refusal: Problem };

/** What `prepare` takes besides its job, where it runs. */
export interface PrepareOptions extends Watch {
  /** Default: `clean` of `@buzz/media-validation`, which has no codecs. */
  clean?: (source: ByteSource, options: CleanOptions) => Promise<CleanerResult>;
  /** Whether these bytes are the signer's secret key. Whoever holds it can say so at once. */
  isOwnKey?: (secretKey: Uint8Array) => boolean;
}

const UNTREATED = { removed: [], changes: [], remarks: [] };

function isKeyOf(pubkey: string, secretKey: Uint8Array): boolean {
  try {
    return bytesToHex(schnorr.getPublicKey(secretKey)) === pubkey;
  } catch {
    return false;
  }
}

async function* watched(content: Input, watch: Watch): AsyncGenerator<Uint8Array, void> {
  let done = 0;
  for await (const piece of piecesOf(steadySourceOf(content))) {
    watch.signal?.throwIfAborted();
    await watch.onProgress?.({
      stage: 'hashing',
      fraction: (done += piece.length) / sizeOf(content),
    });
    yield piece;
  }
}

/** A browser sends a `Blob`, and only a `Blob` can leave a worker. */
async function hashOf(content: Input, watch: Watch): Promise<Pick<Ready, 'content' | 'sha256'>> {
  const pieces = watched(content, watch);
  if (content instanceof Blob || !('XMLHttpRequest' in globalThis))
    return { content, sha256: await sha256Of(pieces) };
  let sha256 = '';
  return { content: await blobOf(hashed(pieces, (hash) => (sha256 = hash))), sha256 };
}

async function stopAtKey(
  content: Input,
  { pubkey }: PrepareJob,
  { isOwnKey }: PrepareOptions,
): Promise<Prepared | undefined> {
  const kind = await findPrivateKey(
    steadySourceOf(content),
    isOwnKey
      ? { isOwnKey }
      : { isOwnKey: (key) => isKeyOf(pubkey, key), maxQuestions: MAX_KEY_QUESTIONS },
  );
  if (!kind) return undefined;
  const message = `The file holds ${KEYS[kind]}.`;
  return { status: 'stopped', problem: { code: 'private_key', message } };
}

/** What a server would take if the owner insisted, which is never a photo, a video or sound. */
async function asItIs(source: ByteSource, rules: CleanOptions): Promise<Untouched | undefined> {
  const verdict = await validate(source, { ...rules, keepMetadata: true });
  if (!verdict.ok || verdict.file.kind !== 'attachment') return undefined;
  return { status: 'attachment', file: verdict.file };
}

async function finish(
  input: Input,
  result: CleanerResult,
  job: PrepareJob,
  options: PrepareOptions,
): Promise<Prepared> {
  if (result.status === 'refused') return { status: 'refused', problem: result.refusal };
  if (result.status === 'needs_codec') {
    const { stripped, removed, remarks, refusal } = result;
    return {
      status: 'ready',
      ...(await hashOf(stripped ?? input, options)),
      type: 'application/octet-stream',
      cleanedBy: 'server',
      conversion: { isVideo: result.job.kind === 'video', isStripped: !!stripped, refusal },
      removed,
      changes: [],
      remarks,
    };
  }

  const content = result.status === 'cleaned' ? result.content : input;
  const mayHoldKey = result.file.kind === 'attachment' && !job.asIs;
  const stop = mayHoldKey ? await stopAtKey(content, job, options) : undefined;
  if (stop) return stop;
  const isUnopened = result.status === 'attachment' && !job.asIs;
  const buried = isUnopened && (await findBuriedMetadata(steadySourceOf(content)));
  if (buried) return { status: 'stopped', problem: { code: buried.code, message: buried.message } };
  const { mimeType: type, ext, kind } = result.file;
  const ready = { status: 'ready', ...(await hashOf(content, options)), type } as const;
  if (result.status === 'attachment') return { ...ready, ...UNTREATED, cleanedBy: 'nobody' };
  const { removed, changes = [], remarks, close } = result;
  const newExt = kind === 'attachment' ? undefined : ext;
  return { ...ready, ext: newExt, cleanedBy: 'device', removed, changes, remarks, close };
}

/**
 * Cleans a file, looks for private keys in it, and hashes it. The client calls this by itself: call it
 * from the client's option `prepare` to move the work to a worker, or to clean with codecs.
 */
export async function prepare(
  input: Input,
  job: PrepareJob,
  options: PrepareOptions = {},
): Promise<Prepared> {
  const { maxBytes, maxDurationSecs, declaredType } = job;
  const rules = { policy: withDocuments(job.policy), maxBytes, maxDurationSecs, declaredType };
  const source = steadySourceOf(input);
  await options.onProgress?.({ stage: 'cleaning' });

  const untouched = job.asIs ? await asItIs(source, rules) : undefined;
  if (untouched) return finish(input, untouched, job, options);

  const result: CleanerResult = await (options.clean ?? cleanWithoutCodecs)(source, rules);
  if (result.status === 'refused' && (await asItIs(source, rules)))
    return {
      status: 'stopped',
      problem: { code: 'cannot_clean', message: result.refusal.message },
    };
  let prepared: Prepared | undefined;
  try {
    return (prepared = await finish(input, result, job, options));
  } finally {
    if (prepared?.status !== 'ready' && result.status === 'cleaned') await result.close?.();
  }
}
