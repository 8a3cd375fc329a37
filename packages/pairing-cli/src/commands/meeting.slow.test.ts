import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { scratchFolder } from '@buzz/test-support';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { buzzPair, events, KEY, uriOf } from '../../test/commands.ts';
import { startOurRelay } from '../../test/relays.ts';

const relay = await startOurRelay();
afterAll(() => relay.stop());

const SENDING = ['--json', '--nsec', KEY.nsec];
const RECEIVING = ['--json', '--show-secret'];
const asVersion1 = (uri: string) => uri.replace('&commit=1', '');

it.for([true, false])('request gets a key from send (commitment: %s)', async (commit, context) => {
  const request = buzzPair(context, ['request', '--relay', relay.url, ...RECEIVING], 'y\n');
  const uri = await uriOf(request);
  const send = buzzPair(context, ['send', commit ? uri : asVersion1(uri), ...SENDING], 'y\n');
  expect(await Promise.all([request.exited, send.exited])).toEqual([0, 0]);
  const sas = { event: 'sas', code: events(send)[0].code, commit };
  expect(events(send)).toEqual([sas, { event: 'done', commit }]);
  expect(events(request).slice(1)).toEqual([sas, { event: 'done', secret: KEY.nsec, commit }]);
  expect(send.stderr).toContain('It will leave this device');
  expect(request.stderr.includes('without a commitment')).toBe(!commit);
});

it('--require-commit turns a device of version 1 away before any digits', async (context) => {
  const args = ['source', '--relay', relay.url, '--require-commit', ...SENDING];
  const source = buzzPair(context, args, 'y\n');
  const target = buzzPair(
    context,
    ['target', asVersion1(await uriOf(source)), ...RECEIVING],
    'y\n',
  );
  expect(await Promise.all([source.exited, target.exited])).toEqual([1, 1]);
  expect(events(source)).toMatchObject([{ event: 'uri' }, { reason: 'commit_required' }]);
  expect(target.stdout).not.toContain('nsec1');
});

it('says that a phone cannot reach a loopback workspace', async (context) => {
  const source = buzzPair(context, [
    'source',
    '--relay',
    relay.url,
    '--workspace',
    'http://localhost',
  ]);
  await source.waitFor(/Waiting for the other/);
  expect(source.stderr).toContain('--workspace is http://localhost, a loopback address');
});

/** It leads every tunnel to the relay, and notes where each was meant to go. */
async function startProxy() {
  const tunnels: (string | undefined)[] = [];
  const proxy = createServer().on('connect', ({ url }, near) => {
    tunnels.push(url);
    near.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(near, connect(Number(new URL(relay.url).port), '127.0.0.1'), near, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  return { tunnels, url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` };
}

it('goes through HTTP_PROXY, unless NO_PROXY names the relay', async (context) => {
  const { tunnels, url: HTTP_PROXY } = await startProxy();
  const source = buzzPair(context, ['source', '--relay', relay.url, ...SENDING], 'y\n', {
    HTTP_PROXY,
  });
  const args = ['target', await uriOf(source), ...RECEIVING];
  const target = buzzPair(context, args, 'y\n', { HTTP_PROXY });
  expect(await Promise.all([source.exited, target.exited])).toEqual([0, 0]);
  expect(new Set(tunnels)).toEqual(new Set([new URL(relay.url).host]));
  const direct = buzzPair(context, ['source', '--relay', relay.url], '', {
    HTTP_PROXY,
    NO_PROXY: '127.0.0.1',
  });
  tunnels.length = 0;
  await uriOf(direct);
  expect(tunnels).toEqual([]);
});

it('asks for wss:// through HTTPS_PROXY', async (context) => {
  const { tunnels, url: HTTPS_PROXY } = await startProxy();
  const source = buzzPair(context, ['source', '--relay', relay.url.replace('ws:', 'wss:')], '', {
    HTTPS_PROXY,
  });
  await source.exited;
  expect(tunnels).toContain(new URL(relay.url).host);
});

it("asks for the relay's size limit through the proxy too", async (context) => {
  const { tunnels, url: http_proxy } = await startProxy();
  const file = join(scratchFolder(onTestFinished), 'large');
  writeFileSync(file, 'x'.repeat(5000));
  const args = ['source', '--relay', relay.url, '--payload-file', file, '--payload-type', 'custom'];
  const source = buzzPair(context, args, '', { http_proxy });
  expect(await source.exited).toBe(1);
  expect(source.stderr).toContain('takes messages of up to 4096 bytes');
  expect(tunnels).toHaveLength(2);
});
