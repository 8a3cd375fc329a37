import { batch, signal } from '@preact/signals';
import { retryNow } from '../server/reach.ts';
import { Upload, type Stage } from './upload.ts';

/** In the order in which they came. Finished ones stay until they are cleared. */
export const uploads = signal<Upload[]>([]);

export const isUnderWay = ({ name }: Stage): boolean => name === 'queued' || name === 'working';
export const canRetry = (stage: Stage): boolean => stage.name === 'failed' && stage.canRetry;

/** Says nothing that its owner still has to read or to decide. */
export const isUneventful = (stage: Stage): boolean =>
  stage.name === 'cancelled' || (stage.name === 'done' && stage.outcome.remarks.length === 0);

const isPending = (stage: Stage): boolean =>
  isUnderWay(stage) || stage.name === 'asking' || canRetry(stage);

export function addFiles(files: File[]): void {
  const added = files.map((file) => new Upload(file));
  uploads.value = [...uploads.value, ...added];
  for (const upload of added) upload.start();
}

export function retryAll(): void {
  retryNow();
  batch(() => uploads.value.forEach((upload) => canRetry(upload.stage.value) && upload.start()));
}

export function cancelAll(): void {
  batch(() => uploads.value.forEach((upload) => upload.cancel()));
}

/** Takes off the list all that has come to an end. */
export function clearFinished(): void {
  uploads.value = uploads.value.filter(
    ({ stage }) => isUnderWay(stage.value) || stage.value.name === 'asking',
  );
}

addEventListener('beforeunload', (event) => {
  if (uploads.value.some(({ stage }) => isPending(stage.value))) event.preventDefault();
});
