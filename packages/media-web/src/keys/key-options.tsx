import type { VNode } from 'preact';
import { closeDialog, openDialog, Question } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { useAction, type Action } from '../ui/use-action.ts';
import { downloadBackup } from './backup.tsx';
import { connectExtension, hasExtension } from './extension.ts';
import { askToImport } from './import-key.tsx';
import {
  currentKey,
  forget,
  keys,
  makeKey,
  removePassphrase,
  switchTo,
  type Key,
} from './keyring.ts';
import { Npub } from './npub.tsx';
import { askForNewPassphrase } from './passphrase-forms.tsx';
import { idOf } from './storage.ts';

const PLACES: Record<Key['place'], string> = {
  extension: 'In your extension',
  signer: 'In your remote signer',
  browser: 'In this browser, with no passphrase',
  passphrase: 'In this browser, under a passphrase',
  memory: 'In this tab’s memory only',
};

function askToForget(key: Key): void {
  openDialog(
    'Forget this key?',
    <Question action="Forget it" onAgree={() => void forget(key)}>
      <p>
        This browser will erase <Npub pubkey={key.pubkey} />. Its files stay on the server, and{' '}
        <strong>without another copy of the key you can never list or delete them again.</strong>
      </p>
    </Question>,
  );
}

function KeyRow({ held, run }: { held: Key; run: Action['run'] }): VNode {
  const { place, pubkey, secret, ncryptsec } = held;
  const isElsewhere = place === 'extension' || place === 'signer';
  const isCurrent = held === currentKey.value;
  return (
    <li class="stack">
      <div>
        <Npub pubkey={pubkey} /> {isCurrent && <span class="tag">In use</span>}
        <p class="muted">{PLACES[place]}</p>
      </div>
      <div class="row">
        {!isCurrent && (
          <button class="small" onClick={() => switchTo(idOf(held))}>
            Use this key
          </button>
        )}
        {secret && (
          <button class="small" onClick={() => askForNewPassphrase(secret)}>
            {ncryptsec ? 'Change passphrase' : 'Set a passphrase'}
          </button>
        )}
        {secret && ncryptsec && (
          <button class="small" onClick={() => run(() => removePassphrase(secret))}>
            Remove passphrase
          </button>
        )}
        {!isElsewhere && (
          <button class="small" onClick={() => downloadBackup(held)}>
            Download a backup
          </button>
        )}
        <button
          class="small"
          onClick={() => (isElsewhere ? run(() => forget(held)) : askToForget(held))}
        >
          {isElsewhere ? 'Disconnect' : 'Forget'}
        </button>
      </div>
    </li>
  );
}

export function KeyOptions(): VNode {
  const { problem, run } = useAction();
  const canConnect = hasExtension.value && !keys.value.some(({ place }) => place === 'extension');
  return (
    <>
      <p class="muted">Each key has its own files, and only it can list or delete them.</p>
      <ul class="key-list">
        {keys.value.map((held) => (
          <KeyRow key={idOf(held)} held={held} run={run} />
        ))}
      </ul>
      {problem && <Notice tone="problem">{problem}</Notice>}
      <div class="actions">
        {canConnect && <button onClick={() => run(connectExtension)}>Use my extension</button>}
        <button onClick={askToImport}>Import a key</button>
        <button onClick={() => run(makeKey)}>Make a new key</button>
        <button class="primary" onClick={closeDialog}>
          Done
        </button>
      </div>
    </>
  );
}
