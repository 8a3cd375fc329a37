import { receiveSecret, sendSecret } from '@buzz/pairing-client';
import {
  fixture,
  freePort,
  hasProgram,
  repositoryRoot,
  scratchFolder,
  TestProcess,
} from '@buzz/test-support';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { hashOf, pubkey, signed, signedFor, startService } from '../test/services.ts';

const COMMUNITY = '0b0e7f3e-5c1d-4a53-9d55-1f6f0c1b2a01';
const [earlier, later] = ['photo.jpg', 'progressive.jpg'].map(fixture);

/** A blob and its sidecar as Block's buzz stores them. */
function storeOfBuzz(folder) {
  const sidecar = {
    dim: '800x600',
    blurhash: '',
    thumb_url: '',
    ext: 'jpg',
    mime_type: 'image/jpeg',
  };
  for (const [key, content] of [
    [`${hashOf(earlier)}.jpg`, earlier],
    [
      `_meta/${COMMUNITY}/${hashOf(earlier)}.json`,
      JSON.stringify({ ...sidecar, size: earlier.length, uploaded_at: 1 }),
    ],
  ]) {
    mkdirSync(dirname(join(folder, 'objects', key)), { recursive: true });
    writeFileSync(join(folder, 'objects', key), content);
  }
  return folder;
}

/** Stands for the relay: it answers every path with its NIP-11 document. */
async function startRelayOfBuzz(document, onDone) {
  const relay = createServer((_, answer) => answer.end(JSON.stringify(document)));
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onDone(() => relay.close());
  return `127.0.0.1:${relay.address().port}`;
}

async function startNginx(host, { buzz, media, pairing }, onDone) {
  const folder = scratchFolder(onDone);
  const shipped = readFileSync(join(repositoryRoot, 'deploy/beside-buzz.conf'), 'utf8');
  const locations = shipped.replace('127.0.0.1:3100', media).replace('127.0.0.1:5000', pairing);
  const file = join(folder, 'nginx.conf');
  writeFileSync(
    file,
    `daemon off; pid ${folder}/pid; events {}
    http { access_log off; server { listen ${host}; location / { proxy_pass http://${buzz}; } ${locations} } }`,
  );
  const nginx = new TestProcess('nginx', ['-e', 'stderr', '-c', file]);
  onDone(() => nginx.stop());
  await vi.waitUntil(() => existsSync(join(folder, 'pid')), 50_000);
}

describe.skipIf(!hasProgram('nginx'))("beside a relay of Block's buzz", () => {
  const undo = [];
  const onDone = (step) => undo.unshift(step);
  let origin;
  beforeAll(async () => {
    const host = `127.0.0.1:${await freePort()}`;
    origin = `http://${host}`;
    const settings = {
      BUZZ_MEDIA_BIND_ADDR: '127.0.0.1:0',
      BUZZ_MEDIA_DATA_DIR: storeOfBuzz(scratchFolder(onDone)),
      BUZZ_MEDIA_COMMUNITY_ID: COMMUNITY,
      BUZZ_MEDIA_BASE_URL: `${origin}/media`,
      BUZZ_MEDIA_MEMBERS: pubkey,
    };
    const [buzz, media, pairing] = await Promise.all([
      startRelayOfBuzz({ software: 'buzz', pairing_relay_url: `ws://${host}/pair` }, onDone),
      startService('media-server', settings, onDone),
      startService('pair-relay', { BUZZ_PAIR_RELAY_BIND_ADDR: '127.0.0.1:0' }, onDone),
    ]);
    await startNginx(host, { buzz, media, pairing }, onDone);
  });
  afterAll(async () => {
    for (const step of undo) await step();
  });
  const bytesAt = async (url, headers) =>
    Buffer.from(await (await fetch(url, { headers })).arrayBuffer());
  const reading = () => signed({ verb: 'get', servers: [origin] });

  test('what buzz stored keeps its URL, for members only', async () => {
    const url = `${origin}/media/${hashOf(earlier)}.jpg`;
    expect(await bytesAt(url, await reading())).toEqual(earlier);
    expect((await fetch(url)).status).toBe(401);
  });

  test.each(['/upload', '/media/upload', '/blossom/upload'])('%s takes an upload', async (path) => {
    const answer = await fetch(origin + path, {
      method: 'PUT',
      headers: await signedFor(later),
      body: later,
    });
    expect(await bytesAt((await answer.json()).url, await reading())).toEqual(later);
  });

  test('the page and the rest of the API are under /blossom/, and a link opens for an outsider', async () => {
    expect(String(await bytesAt(`${origin}/blossom/`))).toContain('page/main.js');
    expect(JSON.parse(await bytesAt(`${origin}/blossom/info`)).features).toContain('links');
    await fetch(`${origin}/upload`, {
      method: 'PUT',
      headers: await signedFor(later),
      body: later,
    });
    const headers = await signed({
      verb: 'share',
      hashes: [hashOf(later)],
      until: Math.floor(Date.now() / 1000) + 600,
    });
    const link = await (await fetch(`${origin}/blossom/links`, { method: 'POST', headers })).json();
    expect(await bytesAt(link.url)).toEqual(later);
  });

  test.each(['/', '/info', '/events', '/api/invites', '/uploads'])(
    "%s stays the relay's",
    async (path) => {
      expect(JSON.parse(await bytesAt(origin + path)).software).toBe('buzz');
    },
  );

  test('devices pair at the pairing_relay_url of the NIP-11 document', async () => {
    const document = JSON.parse(await bytesAt(origin, { accept: 'application/nostr+json' }));
    const device = { WebSocket, confirm: () => true };
    const sending = sendSecret({
      ...device,
      relays: [document.pairing_relay_url],
      payload: { type: 'custom', value: 'the secret' },
      showUri: (uri) => receiveSecret({ ...device, uri, store() {} }),
    });
    expect(await sending).toBe('stored');
  });
});
