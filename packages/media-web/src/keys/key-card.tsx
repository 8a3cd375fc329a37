import { npubEncode } from 'nostr-tools/nip19';
import type { VNode } from 'preact';
import { LinkDevice, unseenEnding } from '../pairing/link-device.tsx';
import { ReceiveKey } from '../pairing/receive-key.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { openDialog } from '../ui/dialog.tsx';
import { useFocusKeeper } from '../ui/focus.ts';
import { Icon } from '../ui/icon.tsx';
import { Notice } from '../ui/notice.tsx';
import { useAction } from '../ui/use-action.ts';
import { connectExtension, hasExtension } from './extension.ts';
import { KeyOptions } from './key-options.tsx';
import { currentKey, isLocked, lostKeys, makeKey, type Key } from './keyring.ts';
import { Npub } from './npub.tsx';
import { askForNewPassphrase, UnlockForm } from './passphrase-forms.tsx';

const KEEPING: Record<Key['place'], string> = {
  browser:
    'It owns your uploads. It is saved unencrypted in this browser, and clearing site data erases it: link a device or keep a backup.',
  passphrase: 'It is saved in this browser under your passphrase, and open until you leave.',
  memory: 'It is only in this tab’s memory, and is gone when you reload or leave.',
  extension:
    'Your extension holds it and never shows it to this page, so this page cannot link another device.',
};

function NoKey(): VNode {
  const { problem, run } = useAction();
  return (
    <>
      <p class="muted">
        There is no account: a Nostr key owns your uploads.{' '}
        {hasExtension.value
          ? 'Your first upload asks your extension for one, unless you make one here.'
          : 'Your first upload makes one, and saves it in this browser.'}
      </p>
      {problem && <Notice tone="problem">{problem}</Notice>}
      <div class="row">
        {hasExtension.value && (
          <button class="small" onClick={() => run(connectExtension)}>
            Use my extension
          </button>
        )}
        <button class="small" onClick={makeKey}>
          Make a key now
        </button>
      </div>
    </>
  );
}

function HeldKey({ held }: { held: Key }): VNode {
  const { place, pubkey, secret, ncryptsec } = held;
  return (
    <>
      <div class="spread">
        <Npub pubkey={pubkey} />
        <CopyButton text={npubEncode(pubkey)} label="Copy npub" />
      </div>
      <p class="muted" id="keeping">
        {isLocked(held) ? 'It is locked. Unlock it to upload, list or link.' : KEEPING[place]}
      </p>
      {ncryptsec && !secret && <UnlockForm ncryptsec={ncryptsec} />}
      {place === 'memory' && secret && (
        <button class="primary" onClick={() => askForNewPassphrase(secret)}>
          Save under a passphrase
        </button>
      )}
    </>
  );
}

function link(): void {
  if (!currentKey.value) makeKey();
  const secret = currentKey.value?.secret;
  if (secret) openDialog('Link another device', <LinkDevice secret={secret} />);
}

export function KeyCard(): VNode {
  const card = useFocusKeeper<HTMLElement>();
  const held = currentKey.value;
  const cannotLink = held !== undefined && !held.secret;
  return (
    <section
      ref={card}
      id="key"
      class="key-card panel stack"
      aria-labelledby="key-title"
      tabIndex={-1}
    >
      <div class="spread">
        <h2 id="key-title">Your key</h2>
        {held && (
          <button class="small quiet" onClick={() => openDialog('Your keys', <KeyOptions />)}>
            Manage keys
          </button>
        )}
      </div>
      {lostKeys.value.map((pubkey) => (
        <Notice key={pubkey} tone="caution">
          <Npub pubkey={pubkey} /> was only in memory, and went with the reload. Receive it again to
          see its files.
        </Notice>
      ))}
      {unseenEnding.value && <Notice tone="caution">{unseenEnding.value}</Notice>}
      {held ? <HeldKey held={held} /> : <NoKey />}
      <div class="row pairing-buttons">
        <button
          aria-disabled={cannotLink}
          aria-describedby={cannotLink ? 'keeping' : undefined}
          onClick={link}
        >
          <Icon name="phone" />
          Link another device
        </button>
        <button onClick={() => openDialog('Receive a key', <ReceiveKey />)}>
          <Icon name="key" />
          Receive a key
        </button>
      </div>
    </section>
  );
}
