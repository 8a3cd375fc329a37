import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { join } from 'node:path';
import { repositoryRoot, TestProcess } from '@buzz/test-support';
import { EventRepository, type HandleMessagePlugin } from '@nostr-relay/common';
import { NostrRelay } from '@nostr-relay/core';
import { onTestFinished, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { receiveSecret, sendSecret, type ReceiveOptions, type SendOptions } from '../src/index.ts';

/** The built `buzz-pair-relay`. */
export async function startOurRelay(settings: Record<string, string> = {}) {
  const env = { BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0', ...settings };
  const main = join(repositoryRoot, 'services/pair-relay/dist/main.js');
  const relay = new TestProcess(process.execPath, [main], { env });
  const [, url] = await relay.waitFor(/"url":"([^"]+)"/);
  return Object.assign(relay, { url, port: Number(new URL(url).port) });
}

export function residentMegabytes(pid: number) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
}

/** The frame with which a device waits for its events. */
export const subscription = () =>
  JSON.stringify(['REQ', 'pair', { kinds: [24134], '#p': [randomBytes(32).toString('hex')] }]);

/** Listens on loopback until the test ends. */
export async function serve(server: Server, scheme = 'ws') {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `${scheme}://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

/** Pairing events are ephemeral, so a general relay never stores one. */
class EmptyRepository extends EventRepository {
  isSearchSupported = () => false;
  upsert = () => ({ isDuplicate: false });
  find = () => [];
  destroy = async () => {};
}

/** A general-purpose relay by other authors. With a `gate`, it challenges by NIP-42. */
export async function startGeneralRelay(gate?: HandleMessagePlugin['handleMessage']) {
  const relay = new NostrRelay(new EmptyRepository(), gate && { hostname: '127.0.0.1' });
  if (gate) relay.register({ handleMessage: gate });
  onTestFinished(() => relay.destroy());
  const server = createServer((_, response) => response.writeHead(404).end());
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket) => {
    relay.handleConnection(socket);
    socket.on('message', (data: Buffer) => {
      void relay.handleMessage(socket, JSON.parse(data.toString()));
    });
    socket.on('close', () => relay.handleDisconnect(socket));
  });
  return { url: await serve(server), clients: sockets.clients };
}

interface Overrides {
  source?: Partial<SendOptions>;
  target?: Partial<ReceiveOptions>;
}

/** Plays both devices over real sockets. `received` settles only if a QR code was shown. */
export function transfer(relays: string[], value = 'a secret', { source, target }: Overrides = {}) {
  const store = vi.fn();
  const cancel = new AbortController();
  onTestFinished(() => cancel.abort());
  const common = { WebSocket, confirm: () => true, signal: cancel.signal };
  const showUri = vi.fn();
  const received = new Promise<string>((resolve) => showUri.mockImplementation(resolve))
    .then((uri) => receiveSecret({ ...common, uri, store, ...target }))
    .catch((error) => error);
  const payload = { type: 'custom', value } as const;
  const sent = sendSecret({ ...common, relays, payload, showUri, ...source });
  return { sent, received, store, showUri };
}
