// Parsing a document can take seconds without a pause, so it is done on another thread.
import { ScratchFile, threadsOf, type MediaOutcome } from '@buzz/media-transform';
import {
  toByteSource,
  type ByteSource,
  type Policy,
  type ValidationOptions,
  type Verdict,
} from '@buzz/media-validation';
import type { Cleaned, NotCleanable, Untouched } from '@buzz/media-validation/clean';
import { hasCode, onDisk } from '../store.ts';
import { UploadRefused } from './request.ts';

/** The path holds from `src` and from `dist`, and a thread can run only the built file. */
const WORKER = new URL('../../dist/upload/document-worker.js', import.meta.url);
const MAX_HEAP_MB = 768;
/** Above the default limit for documents. */
const MAX_MOVED_BYTES = 128 * 1024 * 1024;

export type Rules = Omit<ValidationOptions, 'policy'> & { policy: Policy };

export interface DocumentTask {
  input: Uint8Array | { descriptor: number; size: number };
  /** The file to write a cleaned copy to. Without it, the document is validated. */
  output?: number;
  /** Formats hold functions, which cannot cross to a thread, so they go by name. */
  rules: Omit<Rules, 'policy'> & { policy: Omit<Policy, 'formats'> & { formats: string[] } };
}

export type CleaningAnswer = Omit<Cleaned, 'content'> | NotCleanable | Untouched;

/** An error loses its code on its way between threads, unless it is sent apart. */
export type DocumentAnswer<Result> = { result: Result } | { error: unknown; code: unknown };

const onThread = threadsOf(WORKER, { maxOldGenerationSizeMb: MAX_HEAP_MB });

async function ask<Result>(
  document: ByteSource,
  { policy, ...options }: Rules,
  signal: AbortSignal | undefined,
  output?: ScratchFile,
): Promise<Result> {
  const { size } = document;
  const task: DocumentTask = {
    input:
      document instanceof ScratchFile
        ? { descriptor: document.descriptor, size }
        : await document.read(0, size),
    output: output?.descriptor,
    rules: { ...options, policy: { ...policy, formats: policy.formats.map(({ name }) => name) } },
  };
  // It rejects only once the thread has stopped, so the files' descriptors can then be closed.
  const answer = await onThread<DocumentAnswer<Result>>(task, { signal }).catch(
    (error: unknown) => {
      signal?.throwIfAborted();
      if (!hasCode(error, 'ERR_WORKER_OUT_OF_MEMORY')) throw error;
      const message = `Reading the document takes more than ${MAX_HEAP_MB} MB of memory.`;
      throw new UploadRefused({ code: 'too_complex', message });
    },
  );
  if ('result' in answer) return answer.result;
  throw Object.assign(new Error('A document could not be read.', { cause: answer.error }), {
    code: answer.code,
  });
}

export function validateDocument(
  document: ByteSource,
  rules: Rules,
  signal: AbortSignal | undefined,
): Promise<Verdict> {
  return ask(document, rules, signal);
}

/** On a disk without room for the document and its copy, the document moves into memory. */
async function makingRoom(document: ByteSource, tempFolder: string): Promise<ByteSource> {
  if (!(document instanceof ScratchFile) || document.size > MAX_MOVED_BYTES) return document;
  if (await ScratchFile.fitsIn(tempFolder, document.size)) return document;
  const bytes = await document.read(0, document.size);
  await document.freeFrom(0);
  return toByteSource(bytes);
}

export async function cleanDocument(
  document: ByteSource,
  rules: Rules,
  { tempFolder, signal }: { tempFolder: string; signal: AbortSignal | undefined },
): Promise<MediaOutcome> {
  const content = await onDisk(() => ScratchFile.create(tempFolder));
  try {
    const original = await onDisk(() => makingRoom(document, tempFolder));
    const answer = await ask<CleaningAnswer>(original, rules, signal, content);
    if (answer.status === 'cleaned') {
      await content.refreshSize();
      return { ...answer, content, changes: [], close: () => content.close() };
    }
    await content.close();
    return answer;
  } catch (error) {
    await content.close();
    throw error;
  }
}
