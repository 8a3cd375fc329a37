import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { freePort, repositoryRoot, TestProcess } from '@buzz/test-support';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { receiveSecret, sendSecret, type SendOptions } from './index.ts';
import { closeError } from './relay-errors.ts';

let relay: TestProcess;
let url: string;

beforeAll(async () => {
  const env = { BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0', BUZZ_PAIR_RELAY_MAX_FRAME_BYTES: '9000' };
  const main = join(repositoryRoot, 'services/pair-relay/dist/main.js');
  relay = new TestProcess(process.execPath, [main], { env });
  [, url] = await relay.waitFor(/"url":"([^"]+)"/);
});
afterAll(() => relay.stop());

function transfer(relays: string[], value = 'a secret', overrides: Partial<SendOptions> = {}) {
  const store = vi.fn();
  const cancel = new AbortController();
  onTestFinished(() => cancel.abort());
  const common = { WebSocket, confirm: () => true, signal: cancel.signal };
  const showUri = vi.fn(
    (uri: string) => void receiveSecret({ ...common, uri, store }).catch(() => {}),
  );
  const sent = sendSecret({
    ...common,
    relays,
    payload: { type: 'custom', value },
    showUri,
    ...overrides,
  });
  return { sent, store, showUri };
}

async function serve(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `ws://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

describe('over real sockets', () => {
  it('pairs through one relay when the other is down', async () => {
    const down = `ws://127.0.0.1:${await freePort()}`;
    const onRelayError = vi.fn();
    const { sent, store } = transfer([down, url], 'a secret', { onRelayError });
    expect(await sent).toBe('stored');
    expect(store).toHaveBeenCalledExactlyOnceWith({ type: 'custom', value: 'a secret' });
    expect(onRelayError.mock.calls).toMatchObject([
      [{ code: 'unreachable', relay: down, message: expect.stringContaining('ECONNREFUSED') }],
    ]);
  });

  it.each([
    [404, 'not_found', '/pair'],
    [503, 'refused', 'full'],
    [200, 'refused', 'HTTP 200'],
  ])('explains HTTP %i, and shows no QR code', async (status, code, hint) => {
    const wrong = await serve(createServer((_, response) => response.writeHead(status).end()));
    const { sent, showUri } = transfer([wrong]);
    await expect(sent).rejects.toMatchObject({
      code,
      relay: wrong,
      message: expect.stringContaining(hint),
    });
    expect(showUri).not.toHaveBeenCalled();
  });

  it('reports a constructor that throws, as browsers do for mixed content', async () => {
    const Blocked = vi.fn(function () {
      throw new DOMException('The operation is insecure.', 'SecurityError');
    });
    const { sent } = transfer([url], 'a secret', { WebSocket: Blocked });
    await expect(sent).rejects.toThrow(`${url} is unreachable (The operation is insecure.)`);
  });
});

describe('a large payload', () => {
  it('passes where NIP-11 allows it', async () => {
    expect(await transfer([url], 'x'.repeat(5000)).sent).toBe('stored');
  });

  it('is refused before the QR code is shown where NIP-11 does not', async () => {
    const { sent, showUri } = transfer([url], 'x'.repeat(9000));
    await expect(sent).rejects.toMatchObject({
      code: 'too_large',
      message: expect.stringContaining('up to 9000 bytes'),
    });
    expect(showUri).not.toHaveBeenCalled();
  });

  it('is tried where NIP-11 cannot be read, and the hang-up is explained', async () => {
    const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new TypeError('Blocked.'));
    onTestFinished(() => fetch.mockRestore());
    await expect(transfer([url], 'x'.repeat(9000)).sent).rejects.toMatchObject({
      code: 'too_large',
      relay: url,
    });
  });

  it('is suspected when a relay hangs up on it without a reason', () => {
    const hangUp = { code: 1006, reason: '' };
    expect(closeError(url, hangUp, 4096).code).toBe('disconnected');
    expect(closeError(url, hangUp, 4097).code).toBe('too_large');
  });
});
