// Files as they arrive: dropped, pasted or chosen, alone or in folders.
import { signal } from '@preact/signals';
import { attempt, tell } from '../ui/announcer.tsx';
import { isDialogOpen } from '../ui/dialog.tsx';
import { formatCount } from '../ui/format.ts';
import { expectFiles } from './cleaner.ts';
import { addFiles } from './queue.ts';

/** What a file manager does not show, such as `.env` and `.git`, was not meant to be shared. */
const HIDDEN = /^(?:\..*|Thumbs\.db|desktop\.ini|__MACOSX)$/i;

export const isDragging = signal(false);

function accept(files: File[], hidden: number): void {
  expectFiles();
  addFiles(files);
  if (hidden > 0) tell(`Left out ${formatCount(hidden, 'hidden item')}, as a file manager would.`);
  if (files.length === 0) tell('The folder holds no files to upload.');
  else if (isDialogOpen()) tell(`Added ${formatCount(files.length, 'file')} to the uploads.`);
}

async function* entriesIn(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  // Each call gives only some of them.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (entries.length === 0) return;
    yield* entries;
  }
}

/** Each hidden entry gives null. */
async function* filesIn(folder: FileSystemDirectoryEntry): AsyncGenerator<File | null> {
  for await (const entry of entriesIn(folder)) {
    if (HIDDEN.test(entry.name)) yield null;
    else if (entry.isDirectory) yield* filesIn(entry as FileSystemDirectoryEntry);
    else yield await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry));
  }
}

async function acceptAll(items: (File | FileSystemDirectoryEntry)[]): Promise<void> {
  const found: (File | null)[] = [];
  for (const item of items) {
    if (item instanceof File) found.push(item);
    else for await (const file of filesIn(item)) found.push(file);
  }
  const files = found.filter((file) => file !== null);
  accept(files, found.length - files.length);
}

function take(event: Event, transfer: DataTransfer | null): void {
  // A field of a dialog has taken it.
  if (event.defaultPrevented) return;
  // A browser lets these be read only during the event.
  const items = [...(transfer?.items ?? [])].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return (entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : item.getAsFile()) ?? [];
  });
  if (items.length === 0) return;
  event.preventDefault();
  attempt(() => acceptAll(items));
}

export function takeChosen({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  const chosen = [...(input.files ?? [])];
  // The first name of the path is that of the chosen folder itself.
  const files = chosen.filter(
    ({ webkitRelativePath: path }) =>
      !path
        .split('/')
        .slice(1)
        .some((name) => HIDDEN.test(name)),
  );
  if (chosen.length > 0) accept(files, chosen.length - files.length);
  // Otherwise the same file could not be chosen twice.
  input.value = '';
}

// The whole window takes a drop: one that missed would open the file in place of this page.
addEventListener('dragover', (event) => {
  if (!event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  if (!isDragging.value) expectFiles();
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
