import { npubEncode } from 'nostr-tools/nip19';
import type { VNode } from 'preact';

export function Npub({ pubkey }: { pubkey: string }): VNode {
  const npub = npubEncode(pubkey);
  return (
    <code class="npub" title={npub}>
      {npub.slice(0, 11)}…{npub.slice(-6)}
    </code>
  );
}
