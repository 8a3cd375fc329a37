import { createServer } from 'node:http';
import { join } from 'node:path';
import { hasProgram } from '@buzz/test-support';
import { launchChromium } from '@buzz/test-support/chromium';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { receiveSecret, sendSecret } from './index.ts';
import { serve, startOurRelay } from '../test/relays.ts';

const SECRET = 'pässword 🔑';

describe.skipIf(!hasProgram('chromium'))('Chromium', () => {
  let browser: Awaited<ReturnType<typeof launchChromium>>;
  let relay: Awaited<ReturnType<typeof startOurRelay>>;
  let script: string;

  beforeAll(async () => {
    const entryPoints = [join(import.meta.dirname, '../test/page.ts')];
    const bundling = build({ entryPoints, bundle: true, format: 'esm', write: false });
    [browser, relay] = await Promise.all([launchChromium(), startOurRelay()]);
    script = (await bundling).outputFiles[0].text;
  });
  afterAll(() => Promise.all([browser.close(), relay.stop()]));

  async function open(query: Record<string, string>) {
    const server = createServer(({ url }, response) => {
      const isScript = url === '/page.js';
      response.writeHead(200, {
        'Content-Type': isScript ? 'text/javascript' : 'text/html',
        'Content-Security-Policy': "script-src 'self'",
        Connection: 'close',
      });
      response.end(isScript ? script : '<body><script type="module" src="/page.js"></script>');
    });
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(`${await serve(server, 'http')}#${new URLSearchParams(query).toString()}`);
    return { page, read: (id: string) => page.locator(`#${id}`).innerText() };
  }

  it('sends to Node', async () => {
    const { page, read } = await open({ relay: relay.url, secret: SECRET });
    const [confirm, store] = [vi.fn((_code: string) => true), vi.fn()];
    const received = receiveSecret({ WebSocket, uri: await read('uri'), confirm, store });
    await page.click('#code');
    await received;
    expect(store).toHaveBeenCalledExactlyOnceWith({ type: 'custom', value: SECRET });
    expect(await read('code')).toBe(confirm.mock.calls[0][0]);
    expect(await read('result')).toBe('stored');
  });

  it('receives from Node, across a restart of the relay', async () => {
    const [showUri, confirm] = [vi.fn(), vi.fn()];
    const uri = new Promise<string>((resolve) => showUri.mockImplementation(resolve));
    const restarted = new Promise<void>((resolve) =>
      confirm.mockImplementation(async () => {
        await opening.then(({ read }) => read('code'));
        await relay.stop();
        relay = await startOurRelay({ BUZZ_PAIR_RELAY_BIND_ADDR: `127.0.0.1:${relay.port}` });
        resolve();
        return true;
      }),
    );
    const payload = { type: 'custom', value: SECRET } as const;
    const sent = sendSecret({ WebSocket, relays: [relay.url], payload, showUri, confirm });
    const opening = open({ uri: await uri });
    const { page, read } = await opening;
    await restarted;
    await page.click('#code');
    expect([await sent, await read('secret')]).toEqual(['stored', SECRET]);
    expect(await read('code')).toBe(confirm.mock.calls[0][0]);
    expect(await read('status')).toMatch(/^connecting connected retrying .*connected$/);
  });

  it("reads the relay's size limit from another origin", async () => {
    const { read } = await open({ relay: relay.url, secret: 'x'.repeat(3000) });
    expect(await read('result')).toMatch(/^too_large: .* up to 4096 bytes/);
  });
});
