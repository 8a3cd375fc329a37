import { npubEncode } from 'nostr-tools/nip19';
import type { VNode } from 'preact';
import { askToLink, unseenEnding } from '../pairing/link-device.tsx';
import { askToReceive } from '../pairing/receive-key.tsx';
import { useWebLinks } from '../pairing/web-link.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { openDialog } from '../ui/dialog.tsx';
import { useFocusKeeper } from '../ui/focus.ts';
import { Icon } from '../ui/icon.tsx';
import { Notice } from '../ui/notice.tsx';
import { useAction } from '../ui/use-action.ts';
import { KEEPING, SignerApproval } from './arrival.tsx';
import { connectExtension, hasExtension } from './extension.ts';
import { askToImport } from './import-key.tsx';
import { KeyOptions } from './key-options.tsx';
import { currentKey, isLoaded, isLocked, lostKeys, makeKey, type Key } from './keyring.ts';
import { Npub } from './npub.tsx';
import { askForNewPassphrase, UnlockForm } from './passphrase-forms.tsx';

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
        <button class="small" onClick={() => run(makeKey)}>
          Make a key now
        </button>
        <button class="small" onClick={askToImport}>
          Import a key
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

export function KeyCard(): VNode {
  const card = useFocusKeeper<HTMLElement>();
  useWebLinks();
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
      {isLoaded.value &&
        lostKeys.value.map((pubkey) => (
          <Notice key={pubkey} tone="caution">
            <Npub pubkey={pubkey} /> was only in memory, and went with the reload. Import or receive
            it again to see its files.
          </Notice>
        ))}
      {unseenEnding.value && <Notice tone="caution">{unseenEnding.value}</Notice>}
      <SignerApproval />
      {held ? <HeldKey held={held} /> : isLoaded.value && <NoKey />}
      <div class="row pairing-buttons">
        <button
          aria-disabled={cannotLink}
          aria-describedby={cannotLink ? 'keeping' : undefined}
          onClick={() => cannotLink || askToLink()}
        >
          <Icon name="phone" />
          Link another device
        </button>
        <button onClick={() => askToReceive()}>
          <Icon name="key" />
          Receive a key
        </button>
      </div>
    </section>
  );
}
