// Parsing a document can take seconds without a pause, so it is done on another thread.
import { ScratchFile, type MediaOutcome } from '@buzz/media-transform';
import type { ByteSource, Policy, ValidationOptions, Verdict } from '@buzz/media-validation';
import type { Cleaned, NotCleanable, Untouched } from '@buzz/media-validation/clean';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { hasCode, onDisk } from '../store.ts';
import { UploadRefused } from './request.ts';

/** The path holds from `src` and from `dist`, and a thread can run only the built file. */
const WORKER = new URL('../../dist/upload/document-worker.js', import.meta.url);
const MAX_HEAP_MB = 768;
/** A thread keeps the memory of the largest document that it has seen. */
const IDLE_MS = 30_000;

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

const idle = new Map<Worker, NodeJS.Timeout>();

function takeWorker(): Worker {
  const [waiting] = idle;
  if (!waiting) {
    const resourceLimits = { maxOldGenerationSizeMb: MAX_HEAP_MB };
    const started = new Worker(WORKER, { env: {}, execArgv: [], resourceLimits });
    // A thread that fails between tasks must end neither the process nor the next task.
    return started.on('error', () => idle.delete(started));
  }
  const [worker, timer] = waiting;
  clearTimeout(timer);
  idle.delete(worker);
  worker.ref();
  return worker;
}

function giveBack(worker: Worker): void {
  const end = (): void => {
    idle.delete(worker);
    void worker.terminate();
  };
  worker.unref();
  idle.set(worker, setTimeout(end, IDLE_MS).unref());
}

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
  const worker = takeWorker();
  worker.postMessage(task, []);
  const [answer] = (await once(worker, 'message', { signal }).catch(async (error: unknown) => {
    // The files' descriptors may be closed, and their numbers used again, only once it has stopped.
    await worker.terminate();
    signal?.throwIfAborted();
    if (!hasCode(error, 'ERR_WORKER_OUT_OF_MEMORY')) throw error;
    const message = `Reading the document takes more than ${MAX_HEAP_MB} MB of memory.`;
    throw new UploadRefused({ code: 'too_complex', message });
  })) as [DocumentAnswer<Result>];
  giveBack(worker);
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

export async function cleanDocument(
  document: ByteSource,
  rules: Rules,
  { tempFolder, signal }: { tempFolder: string; signal: AbortSignal | undefined },
): Promise<MediaOutcome> {
  const content = await onDisk(() => ScratchFile.create(tempFolder));
  try {
    const answer = await ask<CleaningAnswer>(document, rules, signal, content);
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
