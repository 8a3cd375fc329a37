import * as nip44 from 'nostr-tools/nip44';
import { Relay, useWebSocketImplementation } from 'nostr-tools/relay';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { startGeneralRelay } from '../../pairing-client/test/relays.ts';
import { newUser } from './users.ts';

useWebSocketImplementation(WebSocket);

/** A NIP-46 signer for `user`, on a real relay. As the NIP allows, it talks under another key. */
export async function startSigner(user) {
  const [{ url }, signer, known] = [await startGeneralRelay(), newUser(), new Set()];
  const relay = await Relay.connect(url);
  onTestFinished(() => relay.close());

  function answer(client, { method, params }) {
    if (method === 'connect' && params[1] === 'once' && known.size === 0) {
      known.add(client);
      return { result: 'ack' };
    }
    if (!known.has(client)) return { error: 'not paired' };
    const isSigning = method === 'sign_event';
    return { result: isSigning ? JSON.stringify(user.sign(JSON.parse(params[0]))) : user.pubkey };
  }
  function onevent({ pubkey, content }) {
    const key = nip44.getConversationKey(signer.key, pubkey);
    const request = JSON.parse(nip44.decrypt(content, key));
    const reply = nip44.encrypt(
      JSON.stringify({ id: request.id, ...answer(pubkey, request) }),
      key,
    );
    const created_at = Math.floor(Date.now() / 1000);
    void relay
      .publish(signer.sign({ kind: 24133, tags: [['p', pubkey]], content: reply, created_at }))
      .catch(() => {});
  }
  await new Promise((oneose) =>
    relay.subscribe([{ kinds: [24133], '#p': [signer.pubkey] }], { onevent, oneose }),
  );
  return { relay: url, address: `bunker://${signer.pubkey}?relay=${url}&secret=once` };
}
