import { withDocuments } from '@buzz/media-documents';
import { toByteSource, validate, type ByteSource, type Verdict } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import { readSync, writeFileSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import zlib from 'node:zlib';
import { piecesOf } from '../pieces.ts';
import type { CleaningAnswer, DocumentAnswer, DocumentTask } from './documents.ts';

/** It reads without libuv's threads, so that nothing is under way once this thread has been stopped. */
function sourceOf(input: DocumentTask['input']): ByteSource {
  if (input instanceof Uint8Array) return toByteSource(input);
  const { descriptor, size } = input;
  async function read(offset: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
  }
  return { size, read };
}

async function perform({ input, output, rules }: DocumentTask): Promise<Verdict | CleaningAnswer> {
  const formats = withDocuments().formats.filter(({ name }) => rules.policy.formats.includes(name));
  const options = { ...rules, policy: { ...rules.policy, formats }, crc32: zlib.crc32, zlib };
  if (output === undefined) return validate(sourceOf(input), options);

  const result = await clean(sourceOf(input), options);
  if (result.status === 'needs_codec') return { status: 'refused', refusal: result.refusal };
  if (result.status !== 'cleaned') return result;
  const { content, ...facts } = result;
  for await (const piece of piecesOf(content)) writeFileSync(output, piece);
  return facts;
}

const answer = (message: DocumentAnswer<unknown>): void => parentPort?.postMessage(message, []);

parentPort?.on('message', (task: DocumentTask) => {
  perform(task).then(
    (result) => answer({ result }),
    (error: NodeJS.ErrnoException) => answer({ error, code: error.code }),
  );
});
