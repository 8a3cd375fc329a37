import type { Removed } from '@buzz/media-validation/clean';
import { signal, type Signal } from '@preact/signals';
import pLimit from 'p-limit';
import { ServerError } from '../blossom/request.ts';
import { addUploaded } from '../files/listing.ts';
import { describeOrigin, type Origin } from '../files/origin.ts';
import { settings } from '../settings.ts';
import { announce } from '../ui/announcer.tsx';
import { messageOf } from '../ui/format.ts';
import { callWorker, type Watch } from '../workers/call.ts';
import type { CleanerJob, Content, Need, Prepared } from './cleaner.worker.ts';
import { send, type Report } from './send.ts';

const NO_CONVERSION =
  'The video needs converting, which this server does not do. Export it as MP4 with H.264 and AAC, or upload it with buzz-media.';

export type Stage =
  | { name: 'working'; doing: string; fraction?: number | undefined }
  /** Nothing has been sent, and nothing will be without `sendOriginal`. */
  | { name: 'asking'; kind: Need; removed: Removed[] }
  | { name: 'failed'; message: string; retry?: () => void };

export interface Upload {
  file: File;
  stage: Signal<Stage>;
  cancellation: AbortController;
}

/** Those that are not stored yet. */
export const uploads = signal<Upload[]>([]);

/** Fewer than the server takes from one key, and than a browser has connections for. */
const inTurn = pLimit(3);

function reportTo({ stage }: Upload): Report {
  return (doing, fraction) => (stage.value = { name: 'working', doing, fraction });
}

function inWorker<Result>(upload: Upload, doing: string, job: CleanerJob): Promise<Result> {
  const report = reportTo(upload);
  const watch: Watch = {
    signal: upload.cancellation.signal,
    onProgress: (fraction) => report(doing, fraction),
  };
  report(doing);
  return callWorker<Result>('cleaner', job, watch);
}

function fail({ file, stage }: Upload, message: string, retry?: () => void): void {
  stage.value = { name: 'failed', message, retry };
  announce(`${file.name} was not uploaded. ${message}`);
}

function schedule(upload: Upload, work: (upload: Upload) => Promise<void>): void {
  reportTo(upload)('Waiting');
  inTurn(work, upload).catch((error: unknown) => {
    if (upload.cancellation.signal.aborted) return;
    const isFinal = error instanceof ServerError && error.isAboutContent;
    fail(upload, messageOf(error), isFinal ? undefined : () => schedule(upload, work));
  });
}

async function store(upload: Upload, content: Content, known: Omit<Origin, 'name'>): Promise<void> {
  const verb = known.cleanedBy === 'server' ? 'media' : 'upload';
  const { owner, stored } = await send(verb, content, upload.cancellation.signal, reportTo(upload));
  const { removed = known.removed, changes, ...descriptor } = stored;
  const origin = { ...known, name: upload.file.name, removed, changes };
  addUploaded(owner, { ...descriptor, origin });
  dismiss(upload);
  announce(`${origin.name} is uploaded. ${describeOrigin(origin).join(' ')}`);
}

async function cleanAndStore(upload: Upload): Promise<void> {
  const job = { clean: upload.file, maxBytes: settings.maxBytes };
  const result = await inWorker<Prepared>(upload, 'Cleaning on this device', job);
  switch (result.status) {
    case 'cleaned':
      return store(upload, result.content, { cleanedBy: 'browser', removed: result.removed });
    case 'attachment':
      return store(upload, result.content, { cleanedBy: 'nobody', removed: [] });
    case 'needs_codec':
      if (result.kind === 'video' && !settings.convertsVideo) return fail(upload, NO_CONVERSION);
      upload.stage.value = { name: 'asking', kind: result.kind, removed: result.removed };
      return announce(`${upload.file.name} cannot be cleaned here, and waits for your decision.`);
    case 'refused':
      return fail(upload, result.message);
  }
}

function enlist(file: File): Upload {
  const stage = signal<Stage>({ name: 'working', doing: 'Waiting' });
  const upload = { file, stage, cancellation: new AbortController() };
  uploads.value = [...uploads.value, upload];
  return upload;
}

export function addFile(file: File): void {
  schedule(enlist(file), cleanAndStore);
}

export function refuseFolder(folder: File): void {
  fail(enlist(folder), 'This is a folder. Drop the files that are in it.');
}

/** The only way for an uncleaned photo or video to leave this device. */
export function sendOriginal(upload: Upload): void {
  schedule(upload, async () => {
    const content = await inWorker<Content>(upload, 'Reading', { hash: upload.file });
    await store(upload, content, { cleanedBy: 'server', removed: [] });
  });
}

export function dismiss(upload: Upload): void {
  upload.cancellation.abort();
  uploads.value = uploads.value.filter((other) => other !== upload);
}
