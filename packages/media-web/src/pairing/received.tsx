import type { VNode } from 'preact';
import { currentKey, idOf, keys, switchTo } from '../keys/keyring.ts';
import { Npub } from '../keys/npub.tsx';
import { askForNewPassphrase } from '../keys/passphrase-forms.tsx';
import { DeliberateButton } from '../ui/deliberate-button.tsx';
import { closeDialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';

export interface Arrival {
  pubkey: string;
  workspace?: string | undefined;
}

function Choice({ present, arrived }: { present: string; arrived: string }): VNode {
  return (
    <>
      <p>
        You are still using <Npub pubkey={present} />. If you switch, that key and its files stay
        within reach under <strong>Manage keys</strong>.
      </p>
      <div class="actions">
        <button onClick={closeDialog}>Keep my present key</button>
        <DeliberateButton class="primary" onClick={() => switchTo(arrived)}>
          Switch to the new key
        </DeliberateButton>
      </div>
    </>
  );
}

function Keeping({ pubkey }: { pubkey: string }): VNode {
  const { place, secret } = keys.value.find((key) => idOf(key) === pubkey) ?? {};
  const unsaved = place === 'memory' ? secret : undefined;
  return (
    <>
      <p>
        {unsaved
          ? 'It is in use now, and only in this tab’s memory: it is gone when you reload or leave, unless you save it.'
          : 'This browser had it already.'}
      </p>
      <div class="actions">
        <button onClick={closeDialog}>Done</button>
        {unsaved && (
          <button class="primary" onClick={() => askForNewPassphrase(unsaved)}>
            Save under a passphrase
          </button>
        )}
      </div>
    </>
  );
}

export function Received({ pubkey, workspace }: Arrival): VNode {
  const present = currentKey.value;
  return (
    <>
      <Notice tone="good">
        Received the key of <Npub pubkey={pubkey} />.
        {workspace !== undefined && (
          <p>
            Its workspace is <bdi>{workspace}</bdi>
          </p>
        )}
      </Notice>
      {present && idOf(present) !== pubkey ? (
        <Choice present={present.pubkey} arrived={pubkey} />
      ) : (
        <Keeping pubkey={pubkey} />
      )}
    </>
  );
}
