import { join } from 'node:path';
import { sendSecret } from '@buzz/pairing-client';
import type { Payload } from '@buzz/pairing-core';
import { repositoryRoot, TestProcess } from '@buzz/test-support';
import { WebSocket } from 'ws';

export async function startOurRelay() {
  const main = join(repositoryRoot, 'services/pair-relay/dist/main.js');
  const env = { BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0' };
  const relay = new TestProcess(process.execPath, [main], { env });
  const [, url] = await relay.waitFor(/"url":"([^"]+)"/);

  /** A source in this process, which can send what the command would not. */
  function offer(payload: Payload) {
    return new Promise<{ uri: string; result: Promise<unknown> }>((resolve) => {
      const showUri = (uri: string) => resolve({ uri, result });
      const options = { WebSocket, relays: [url], payload, showUri, confirm: () => true };
      const result: Promise<unknown> = sendSecret(options).catch((error) => error.code);
    });
  }
  return { url, offer, stop: () => relay.stop() };
}
