import { npubEncode } from 'nostr-tools/nip19';
import type { VNode } from 'preact';
import { CopyButton } from '../ui/copy-button.tsx';
import { attempt } from '../ui/announcer.tsx';
import { DropZone } from '../uploads/drop-zone.tsx';
import { currentKey, isLoaded } from '../keys/keyring.ts';
import { account, needAccount, type Account } from './account.ts';
import { hasPrivateReads } from './reach.ts';

function WhatToAskFor({ visitor }: { visitor: Account }): VNode {
  const npub = npubEncode(visitor.pubkey);
  const request = `Please add me as a member of ${new URL('.', location.href).href}. My npub is ${npub}`;
  return (
    <>
      <p class="muted">
        Ask an admin to add you as a member, and send them your npub, which is your key’s public
        name:
      </p>
      <code class="whole-npub">{npub}</code>
      <div class="row">
        <CopyButton text={request} label="Copy a request" />
        <button class="small" onClick={() => void visitor.refresh()}>
          Check again
        </button>
      </div>
    </>
  );
}

/** The drop zone, or else why this visitor cannot upload, and what they can do about it. */
export function Welcome(): VNode {
  const visitor = account.value;
  const role = visitor?.role.value;
  const isNewToPrivateServer = isLoaded.value && !currentKey.value && hasPrivateReads.value;
  if (role !== null && role !== 'reader' && !isNewToPrivateServer) return <DropZone />;
  return (
    <section class="welcome panel stack" aria-labelledby="welcome-title">
      <h2 id="welcome-title">
        {role === 'reader'
          ? 'You can read files here, but not upload'
          : visitor
            ? 'You are not a member here'
            : 'This server is for its members'}
      </h2>
      {visitor ? (
        <WhatToAskFor visitor={visitor} />
      ) : (
        <>
          <p class="muted">
            If you are one, bring your key to this browser under “Your key”. If not, you need a key
            first, so that an admin can add you.
          </p>
          <div class="row">
            <button
              class="primary"
              onClick={() => attempt(() => needAccount(new AbortController().signal))}
            >
              Ask to join
            </button>
          </div>
        </>
      )}
    </section>
  );
}
