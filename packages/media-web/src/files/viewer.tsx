import type { Descriptor } from '@buzz/blossom-client';
import { computed, signal, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { openShareDialog } from '../links/share-dialog.tsx';
import { linkToCopy } from '../links/sharing.ts';
import { account, type Account } from '../server/account.ts';
import { allowReads } from '../server/read-cookie.ts';
import { attempt } from '../ui/announcer.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { closeDialog, openDialog } from '../ui/dialog.tsx';
import { Form, textOf } from '../ui/form.tsx';
import { Icon, IconButton } from '../ui/icon.tsx';
import { askToDelete } from './deleting.tsx';
import { factsOf, nameOf } from './facts.ts';
import { FullView } from './preview.tsx';
import { found } from './selection.ts';

interface FileProps {
  owner: Account;
  file: Descriptor;
}

const viewedHash = signal('');
/** From the listing, so that it follows a rename or a delete in another tab. */
const viewed = computed(() => account.value?.files.find(viewedHash.value));
const title = computed(() => (viewed.value ? nameOf(viewed.value) : ''));

const neighbour = (step: number): Descriptor | undefined =>
  found.value[found.value.findIndex(({ sha256 }) => sha256 === viewedHash.value) + step];

function move(step: number): void {
  viewedHash.value = neighbour(step)?.sha256 ?? viewedHash.value;
  if (step > 0 && !neighbour(2)) void account.value?.files.loadMore();
}

function moveByKey({ key, target }: KeyboardEvent): void {
  // There the arrows move a cursor, or seek.
  if (target instanceof HTMLInputElement || target instanceof HTMLMediaElement) return;
  if (key === 'ArrowLeft' || key === 'ArrowRight') move(key === 'ArrowLeft' ? -1 : 1);
}

/** The browser streams it to disk, under the owner's name for it. */
async function download({ owner, file }: FileProps): Promise<void> {
  await allowReads(owner);
  const link = { href: `files/${file.sha256}`, download: nameOf(file) };
  Object.assign(document.createElement('a'), link).click();
}

function Rename({ owner, file, onEnd }: FileProps & { onEnd: () => void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.setSelectionRange(0, nameOf(file).replace(/\.\w+$/, '').length);
  }, []);
  async function rename(fields: FormData): Promise<void> {
    owner.files.record({ changed: await owner.client.rename(file.sha256, textOf(fields, 'name')) });
    onEnd();
  }
  return (
    <Form action="Save" onSubmit={rename} onCancel={onEnd}>
      <label>
        Name
        <input
          ref={input}
          class="prose"
          name="name"
          defaultValue={nameOf(file)}
          dir="auto"
          required
        />
      </label>
    </Form>
  );
}

function Actions({ owner, file }: FileProps): VNode {
  const isRenaming = useSignal(false);
  if (isRenaming.value)
    return <Rename owner={owner} file={file} onEnd={() => (isRenaming.value = false)} />;
  return (
    <div class="row">
      <CopyButton text={() => linkToCopy(owner, file)} label="Copy link" />
      <button class="small" onClick={() => openShareDialog(owner, [file])}>
        <Icon name="link" />
        Share
      </button>
      <span class="row last">
        <IconButton icon="pencil" label="Rename" onClick={() => (isRenaming.value = true)} />
        <IconButton
          icon="download"
          label="Download"
          onClick={() => attempt(() => download({ owner, file }))}
        />
        <IconButton icon="trash" label="Delete" onClick={() => askToDelete(owner, [file])} />
      </span>
    </div>
  );
}

function Step({ by, name }: { by: number; name: 'Previous' | 'Next' }): VNode {
  return (
    <button
      class="square"
      aria-label={name}
      aria-disabled={!neighbour(by)}
      onClick={() => move(by)}
    >
      <Icon name={by < 0 ? 'previous' : 'next'} />
    </button>
  );
}

function Viewer({ owner }: { owner: Account }): VNode | null {
  const file = viewed.value;
  useLayoutEffect(() => {
    addEventListener('keydown', moveByKey);
    return () => removeEventListener('keydown', moveByKey);
  }, []);
  useEffect(() => {
    if (!file) closeDialog();
  }, [file]);
  if (!file) return null;
  return (
    <div class="viewer stack">
      <FullView key={file.sha256} file={file} />
      <div class="steps">
        <Step by={-1} name="Previous" />
        <p class="muted">
          {[file.dim?.replace('x', '×'), factsOf(file)].filter(Boolean).join(' · ')}
        </p>
        <Step by={1} name="Next" />
      </div>
      <Actions key={`actions ${file.sha256}`} owner={owner} file={file} />
    </div>
  );
}

export function openViewer(owner: Account, { sha256 }: Descriptor): void {
  viewedHash.value = sha256;
  openDialog(title, <Viewer owner={owner} />);
}
