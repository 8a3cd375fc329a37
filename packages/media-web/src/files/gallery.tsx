import { npubEncode } from 'nostr-tools/nip19';
import type { VNode } from 'preact';
import { ServerError } from '../blossom/request.ts';
import { identity, type Identity } from '../keys/identity.ts';
import { currentKey } from '../keys/keyring.ts';
import { settings } from '../settings.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import { useFocusKeeper } from '../ui/focus.ts';
import { messageOf } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Card } from './card.tsx';
import { listing, loadMore, type Listing } from './listing.ts';

function Failure({ owner, error }: { owner: Identity; error: unknown }): VNode {
  const isStranger = error instanceof ServerError && error.code === 'not_a_member';
  const npub = npubEncode(owner.pubkey);
  return (
    <Notice tone={isStranger ? 'caution' : 'problem'}>
      {isStranger ? (
        <p>
          Only members can use this server, and your key is not one. Ask its operator to add{' '}
          <code>{npub}</code>, or receive a member’s key from your other device.
        </p>
      ) : (
        <p>Your files could not be listed. {messageOf(error)}</p>
      )}
      <div class="row">
        {isStranger && <CopyButton text={npub} label="Copy npub" />}
        <button class="small" onClick={() => void loadMore(owner)}>
          Try again
        </button>
      </div>
    </Notice>
  );
}

function Files({ owner, items, state, error }: Listing & { owner: Identity }): VNode {
  return (
    <>
      {items.length > 0 && (
        <ul class="cards">
          {items.map((item) => (
            <Card key={item.sha256} item={item} owner={owner} />
          ))}
        </ul>
      )}
      {state === 'complete' && items.length === 0 && <Empty />}
      {state === 'loading' && <p class="waiting">Loading…</p>}
      {state === 'failed' && <Failure owner={owner} error={error} />}
      {state === 'more' && (
        <button class="more" onClick={() => void loadMore(owner)}>
          Show older files
        </button>
      )}
    </>
  );
}

function Empty(): VNode {
  const isLocked = currentKey.value && !identity.value;
  return (
    <p class="empty muted">
      {isLocked ? 'Unlock your key to see its files.' : 'What you upload appears here.'}
    </p>
  );
}

export function Gallery(): VNode {
  const section = useFocusKeeper<HTMLElement>();
  return (
    <section ref={section} class="gallery stack" aria-labelledby="files-title" tabIndex={-1}>
      <div class="spread">
        <h2 id="files-title">Your files</h2>
        <p class="muted">
          {settings.hasPrivateReads
            ? 'Links open only for members, in an app that signs in.'
            : 'Anyone who has a link can open it.'}
        </p>
      </div>
      {identity.value && listing.value ? (
        <Files owner={identity.value} {...listing.value} />
      ) : (
        <Empty />
      )}
    </section>
  );
}
