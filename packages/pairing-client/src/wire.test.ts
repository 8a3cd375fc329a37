import { createServer } from 'node:http';
import { freePort } from '@buzz/test-support';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { serve, startGeneralRelay, startOurRelay, transfer } from '../test/relays.ts';

const relay = await startOurRelay({ BUZZ_PAIR_RELAY_MAX_FRAME_BYTES: '9000' });
const { url } = relay;
afterAll(() => relay.stop());

describe('over real sockets', () => {
  it('pairs through one relay when the other is down', async () => {
    const down = `ws://127.0.0.1:${await freePort()}`;
    const onRelayError = vi.fn();
    const { sent, store } = transfer([down, url], 'a secret', { source: { onRelayError } });
    expect(await sent).toBe('stored');
    expect(store).toHaveBeenCalledExactlyOnceWith({ type: 'custom', value: 'a secret' });
    expect(onRelayError.mock.calls).toMatchObject([
      [{ code: 'unreachable', relay: down, message: expect.stringContaining('ECONNREFUSED') }],
    ]);
  });

  it('pairs through a relay that knows nothing of pairing', async () => {
    const general = await startGeneralRelay();
    expect(await transfer([general.url], 'x'.repeat(65_400)).sent).toBe('stored');
  });

  it.each([
    [404, 'not_found', 'no relay there'],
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
    const { sent } = transfer([url], 'a secret', { source: { WebSocket: Blocked } });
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

  it('is refused as early where NIP-11 cannot be read', async () => {
    const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new TypeError('Blocked.'));
    onTestFinished(() => fetch.mockRestore());
    const { sent, showUri } = transfer([url], 'x'.repeat(9000));
    await expect(sent).rejects.toMatchObject({ code: 'too_large', relay: url });
    expect(showUri).not.toHaveBeenCalled();
  });

  it("is refused as early by a relay that hangs up without a reason, as buzz's does", async () => {
    const server = createServer((_, response) => response.writeHead(400).end());
    new WebSocketServer({ server }).on('connection', (socket) => {
      socket.on('message', (frame: Buffer) =>
        frame.length > 4096 ? socket.terminate() : socket.send('["EOSE","pair"]'),
      );
    });
    const { sent, showUri } = transfer([await serve(server)], 'x'.repeat(3000));
    await expect(sent).rejects.toThrow('probably as too large');
    expect(showUri).not.toHaveBeenCalled();
  });

  it('goes through the one relay that can carry it', async () => {
    const general = await startGeneralRelay();
    const onRelayError = vi.fn();
    const { sent } = transfer([url, general.url], 'x'.repeat(9000), { source: { onRelayError } });
    expect(await sent).toBe('stored');
    expect(onRelayError.mock.calls).toMatchObject([[{ code: 'too_large', relay: url }]]);
  });
});
