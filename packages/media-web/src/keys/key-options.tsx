import { npubEncode, nsecEncode } from 'nostr-tools/nip19';
import type { VNode } from 'preact';
import { closeDialog, openDialog, Question } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { saveAs } from '../ui/save.ts';
import { useAction } from '../ui/use-action.ts';
import { connectExtension, hasExtension } from './extension.ts';
import { currentKey, forget, idOf, keys, makeKey, switchTo, type Key } from './keyring.ts';
import { Npub } from './npub.tsx';
import { askForNewPassphrase } from './passphrase-forms.tsx';

const PLACES: Record<Key['place'], string> = {
  extension: 'In your extension',
  browser: 'In this browser, unencrypted',
  passphrase: 'In this browser, under a passphrase',
  memory: 'In this tab’s memory only',
};

function askToForget(key: Key): void {
  openDialog(
    'Forget this key?',
    <Question action="Forget it" onAgree={() => forget(key)}>
      <p>
        This browser will erase <Npub pubkey={key.pubkey} />. Its files stay on the server, and{' '}
        <strong>without another copy of the key you can never list or delete them again.</strong>
      </p>
    </Question>,
  );
}

function KeyRow({ held }: { held: Key }): VNode {
  const { place, pubkey, secret, ncryptsec } = held;
  const backup = place === 'browser' && secret ? nsecEncode(secret) : ncryptsec;
  const fileName = `${npubEncode(pubkey).slice(0, 11)}.key`;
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
        {secret && !ncryptsec && (
          <button class="small" onClick={() => askForNewPassphrase(secret)}>
            Set a passphrase
          </button>
        )}
        {backup && (
          <button class="small" onClick={() => saveAs(fileName, `${backup}\n`)}>
            Download a backup
          </button>
        )}
        <button
          class="small"
          onClick={() => (place === 'extension' ? forget(held) : askToForget(held))}
        >
          {place === 'extension' ? 'Disconnect' : 'Forget'}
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
          <KeyRow key={idOf(held)} held={held} />
        ))}
      </ul>
      {problem && <Notice tone="problem">{problem}</Notice>}
      <div class="actions">
        {canConnect && <button onClick={() => run(connectExtension)}>Use my extension</button>}
        <button onClick={makeKey}>Make a new key</button>
        <button class="primary" onClick={closeDialog}>
          Done
        </button>
      </div>
    </>
  );
}
