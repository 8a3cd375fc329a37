import type { S3ServiceException } from '@aws-sdk/client-s3';
import type { ByteSource } from '@buzz/media-validation';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from '../store.ts';
import { piecesOf } from '../pieces.ts';
import type { Deadline } from './deadlines.ts';

/** After a fault that may pass, such as a cut connection. */
const WAITS_MS = [50, 200, 800];
/** R2 takes one write a second to a key, and answers 429 to the others who send the same file. */
const THROTTLED_WAITS_MS = [1000, 1000, 1500, 2000, 3000, 4000];

/** By an error's name. The SDK corrects its clock after a refusal of the date. */
const PASSING_FAULTS = [
  'BadDigest',
  'InvalidDigest',
  'XAmzContentSHA256Mismatch',
  'IncompleteBody',
  'RequestTimeout',
  'RequestTimeTooSkewed',
  'OperationAborted',
  'TimeoutError',
];
const NETWORK_FAULTS = [
  'ECONNRESET',
  'ECONNREFUSED',
  'EPIPE',
  'ETIMEDOUT',
  'EHOSTUNREACH',
  'ENETUNREACH',
  'EAI_AGAIN',
];

/** Also of a proxy's error page, which the SDK cannot parse into one of its exceptions. */
const statusOf = (error: Error): number =>
  (error as Partial<S3ServiceException>).$metadata?.httpStatusCode ?? 0;

/** MinIO and Ceph name a quota in the code. Garage and B2 answer AccessDenied, and explain in the message. */
export function isFull(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const status = statusOf(error);
  return (
    status === 507 ||
    /Quota/.test(error.name) ||
    (status === 403 && /quota is reached|storage cap exceeded/i.test(error.message))
  );
}

function waitsAfter(error: unknown): readonly number[] {
  if (!(error instanceof Error)) return [];
  const status = statusOf(error);
  if (status === 429 || error.name === 'SlowDown') return THROTTLED_WAITS_MS;
  const mayPass =
    [500, 502, 503, 504].includes(status) ||
    PASSING_FAULTS.includes(error.name) ||
    hasCode(error, ...NETWORK_FAULTS);
  return mayPass ? WAITS_MS : [];
}

/** For a write that may be repeated, as all of ours may. */
export async function withRetries(attempt: () => Promise<unknown>): Promise<void> {
  for (let failures = 0; ; failures += 1) {
    try {
      await attempt();
      return;
    } catch (error) {
      const wait = waitsAfter(error)[failures];
      if (wait === undefined) throw error;
      // Spread out, so that those who collided do not collide again.
      await sleep(wait * (1 + Math.random()));
    }
  }
}

export function streamOf(content: ByteSource, deadline: Deadline): Readable {
  const read: ByteSource['read'] = (offset, length) =>
    content.read(offset, length).finally(deadline.extend);
  const stream = Readable.from(piecesOf({ size: content.size, read }), { objectMode: false });
  // The SDK does not listen for its body's errors, and would wait for bytes that never come.
  return stream.on('error', deadline.abort);
}
