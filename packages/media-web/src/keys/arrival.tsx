// A key's way into this browser, whether it was imported or received.
import type { VNode } from 'preact';
import { DeliberateButton } from '../ui/deliberate-button.tsx';
import { closeDialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import type { Incoming } from './incoming.ts';
import { currentKey, keep, keys, switchTo, type Key } from './keyring.ts';
import { Npub } from './npub.tsx';
import { askForNewPassphrase, UnlockForm } from './passphrase-forms.tsx';
import { approvalUrl, connectSigner } from './remote-signer.ts';
import { idOf } from './storage.ts';

export const KEEPING: Record<Key['place'], string> = {
  browser:
    'It is saved in this browser, encrypted, but anyone who can use this browser or copy its files can get it. Clearing site data erases it, so keep a backup.',
  passphrase: 'It is saved in this browser under your passphrase, and open until you leave.',
  memory:
    'This browser would not save it. It is only in this tab’s memory, and is gone when you reload or leave.',
  extension:
    'Your extension holds it and never shows it to this page, so this page cannot link another device.',
  signer:
    'Your signer holds it and never shows it to this page, so this page cannot link another device.',
};

export type Arrival =
  | { step: 'encrypted'; ncryptsec: string; onOpen: (id: string) => void }
  | { step: 'calling' }
  | { step: 'kept'; id: string; workspace?: string | undefined };

/** Resolves once the key is kept, which may take its passphrase or its signer's consent. */
export async function admit(
  incoming: Incoming,
  show: (arrival: Arrival) => void,
  closed: AbortSignal,
): Promise<void> {
  if ('secret' in incoming) {
    return show({ step: 'kept', id: await keep(incoming.secret), workspace: incoming.workspace });
  }
  closed.throwIfAborted();
  if ('signer' in incoming) {
    show({ step: 'calling' });
    return show({ step: 'kept', id: await connectSigner(incoming.signer, closed) });
  }
  const id = await new Promise<string>((onOpen, reject) => {
    closed.addEventListener('abort', () => reject(new Error('The key was not opened.')));
    show({ step: 'encrypted', ncryptsec: incoming.ncryptsec, onOpen });
  });
  show({ step: 'kept', id });
}

export function SignerApproval(): VNode | null {
  return approvalUrl.value ? (
    <Notice tone="caution">
      Your signer wants your approval.{' '}
      <a href={approvalUrl.value} target="_blank" rel="noreferrer">
        Open its page
      </a>
    </Notice>
  ) : null;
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

function InUse({ held: { place, secret } }: { held: Key }): VNode {
  const unguarded = place === 'passphrase' ? undefined : secret;
  return (
    <>
      <p>It is in use now. {KEEPING[place]}</p>
      <div class="actions">
        {unguarded && (
          <button onClick={() => askForNewPassphrase(unguarded)}>Set a passphrase</button>
        )}
        <button class="primary" onClick={closeDialog}>
          Done
        </button>
      </div>
    </>
  );
}

export function ArrivalView({ arrival }: { arrival: Arrival }): VNode | null {
  if (arrival.step === 'encrypted') {
    return (
      <div class="stack">
        <p role="status">
          This key is encrypted. Open it with its passphrase: if you close this first, it is not
          kept.
        </p>
        <UnlockForm ncryptsec={arrival.ncryptsec} onOpen={arrival.onOpen} />
      </div>
    );
  }
  if (arrival.step === 'calling') {
    return (
      <>
        <p class="waiting" role="status">
          Waiting for your signer. It may ask you to approve.
        </p>
        <SignerApproval />
      </>
    );
  }
  const held = keys.value.find((key) => idOf(key) === arrival.id);
  const present = currentKey.value;
  if (!held || !present) return null;
  return (
    <>
      <Notice tone="good">
        Added the key of <Npub pubkey={held.pubkey} />.
        {arrival.workspace !== undefined && (
          <p>
            Its workspace is <bdi>{arrival.workspace}</bdi>
          </p>
        )}
      </Notice>
      {present === held ? (
        <InUse held={held} />
      ) : (
        <Choice present={present.pubkey} arrived={arrival.id} />
      )}
    </>
  );
}
