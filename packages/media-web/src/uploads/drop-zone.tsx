import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { isDialogOpen } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { addFile, refuseFolder } from './queue.ts';

const isDragging = signal(false);

const hasFiles = ({ dataTransfer }: DragEvent): boolean =>
  dataTransfer?.types.includes('Files') ?? false;

function take(event: Event, transfer: DataTransfer | null): void {
  for (const item of transfer?.items ?? []) {
    const file = item.getAsFile();
    if (!file) continue;
    event.preventDefault();
    if (isDialogOpen()) return;
    if (item.webkitGetAsEntry()?.isDirectory) refuseFolder(file);
    else addFile(file);
  }
}

// The whole window takes a drop: one that missed would open the file in place of this page.
addEventListener('dragover', (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  isDragging.value = true;
});
addEventListener('dragleave', ({ relatedTarget }) => {
  if (!relatedTarget) isDragging.value = false;
});
addEventListener('drop', (event) => {
  isDragging.value = false;
  take(event, event.dataTransfer);
});
addEventListener('paste', (event) => take(event, event.clipboardData));

function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  for (const file of input.files ?? []) addFile(file);
  // Otherwise the same file could not be chosen twice.
  input.value = '';
}

export function DropZone(): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <section class="drop-zone" data-dragging={isDragging.value} aria-labelledby="drop-title">
      <span class="badge">
        <Icon name="upload" />
      </span>
      <h2 id="drop-title">Drop or paste photos, videos and files</h2>
      <p class="muted">
        Photos and videos lose their location and other metadata before they leave this device. If
        one needs the server’s help, you are asked first.
      </p>
      <button class="primary" onClick={() => input.current?.click()}>
        Choose files
      </button>
      <input ref={input} type="file" multiple hidden onChange={pick} />
    </section>
  );
}
