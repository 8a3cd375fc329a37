import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { repositoryRoot, TestProcess } from '@buzz/test-support';
import { EventRepository } from '@nostr-relay/common';
import { NostrRelay } from '@nostr-relay/core';
import { WebSocketServer } from 'ws';

export async function startOurRelay() {
  const main = join(repositoryRoot, 'services/pair-relay/dist/main.js');
  const env = { BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0' };
  const relay = new TestProcess(process.execPath, [main], { env });
  const [, url] = await relay.waitFor(/"url":"([^"]+)"/);
  return { url, stop: () => relay.stop() };
}

/** Pairing events are ephemeral, so a general relay never stores one. */
class EmptyRepository extends EventRepository {
  isSearchSupported = () => false;
  upsert = () => ({ isDuplicate: false });
  find = () => [];
  destroy = async () => {};
}

/** A general-purpose relay by other authors, which knows nothing of pairing. */
export async function startGeneralRelay() {
  const relay = new NostrRelay(new EmptyRepository());
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  server.on('connection', (socket) => {
    relay.handleConnection(socket);
    socket.on(
      'message',
      (data: Buffer) => void relay.handleMessage(socket, JSON.parse(data.toString())),
    );
    socket.on('close', () => relay.handleDisconnect(socket));
  });
  await once(server, 'listening');
  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close();
      await relay.destroy();
    },
  };
}
