import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { openDialog } from '../ui/dialog.tsx';
import { Icon } from '../ui/icon.tsx';
import { Notice } from '../ui/notice.tsx';
import { useAction } from '../ui/use-action.ts';
import { admit, ArrivalView, type Arrival } from './arrival.tsx';
import { FileButton, takingFiles } from './file-button.tsx';
import { readKeyText } from './incoming.ts';
import { useClosed } from './passphrase-forms.tsx';

const MAX_FILE_BYTES = 65_536;

/** Not `file.text()`, which cannot read the UTF-16 that PowerShell saves. */
function textOf(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) throw new Error('That file is far too large to be a key.');
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(new Error('That file cannot be read.')));
    reader.readAsText(file);
  });
}

function ImportKey(): VNode {
  const arrival = useSignal<Arrival | undefined>(undefined);
  const { problem, run } = useAction();
  const closed = useClosed();
  const take = (read: () => string | Promise<string>): void =>
    run(async () => {
      try {
        await admit(readKeyText(await read()), (next) => (arrival.value = next), closed);
      } catch (error) {
        arrival.value = undefined;
        throw error;
      }
    });
  const takeFile = (file: File): void => take(() => textOf(file));
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    take(() => (event.target as HTMLFormElement).querySelector('input')?.value ?? '');
  }

  if (arrival.value) return <ArrivalView arrival={arrival.value} />;
  return (
    <form class="stack" onSubmit={submit} {...takingFiles(takeFile)}>
      <p>
        Choose a backup file, or paste a key: <code>nsec1…</code>, <code>ncryptsec1…</code> or 64
        hex digits. For a remote signer, paste its <code>bunker://</code> address.
      </p>
      <label>
        Key or signer address
        <input class="secret" required autocomplete="off" autocapitalize="off" spellcheck={false} />
      </label>
      {problem && <Notice tone="problem">{problem}</Notice>}
      <div class="actions">
        <FileButton onFile={takeFile}>
          <Icon name="file" />
          Choose a file
        </FileButton>
        <button class="primary">Import</button>
      </div>
    </form>
  );
}

export const askToImport = (): void => openDialog('Import a key', <ImportKey />);
