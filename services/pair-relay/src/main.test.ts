import { on, once } from 'node:events';
import { connect as connectTcp } from 'node:net';
import { join } from 'node:path';
import { TestProcess } from '@buzz/test-support';
import * as nip44 from 'nostr-tools/nip44';
import { finalizeEvent, generateSecretKey, getPublicKey } from 'nostr-tools/pure';
import { Relay, useWebSocketImplementation } from 'nostr-tools/relay';
import { describe, it, type TestContext } from 'vitest';
import { WebSocket } from 'ws';
import manifest from '../package.json' with { type: 'json' };

useWebSocketImplementation(WebSocket);

const MAIN = join(import.meta.dirname, '../dist/main.js');
const key = generateSecretKey();
const recipient = getPublicKey(generateSecretKey());
const filter = { kinds: [24134], '#p': [recipient] };

function run(settings: Record<string, string>, ...args: string[]) {
  const entries = Object.entries({ BIND_ADDR: '127.0.0.1:0', ...settings });
  const env = Object.fromEntries(
    entries.map(([name, value]) => [`BUZZ_PAIR_RELAY_${name}`, value]),
  );
  return new TestProcess(process.execPath, [MAIN, ...args], { env });
}

async function start(onFinished: TestContext['onTestFinished'], settings = {}) {
  const relay = run(settings);
  onFinished(async () => {
    await relay.stop();
  });
  const [line] = await relay.waitFor(/^.*"msg":"listening".*$/m);
  const url: string = JSON.parse(line).url;
  return { relay, url, port: Number(new URL(url).port) };
}

async function open(url: string) {
  const socket = new WebSocket(url);
  const messages = on(socket, 'message');
  const closed = new Promise((resolve) => socket.on('close', resolve));
  await once(socket, 'open');
  async function ask(text: string) {
    socket.send(text);
    return JSON.parse(String((await messages.next()).value[0]));
  }
  return { socket, closed, ask, subscribe: () => ask(JSON.stringify(['REQ', 'pair', filter])) };
}

function pairingEvent() {
  const content = nip44.encrypt('{}', nip44.getConversationKey(key, recipient));
  const created_at = Math.floor(Date.now() / 1000);
  return finalizeEvent({ kind: 24134, tags: [['p', recipient]], content, created_at }, key);
}

describe.concurrent('buzz-pair-relay', () => {
  it('serves nostr-tools on any path, and logs no key, content or address', async ({
    expect,
    onTestFinished,
  }) => {
    const { relay, url } = await start(onTestFinished);
    const [listener, sender] = await Promise.all([
      Relay.connect(url),
      Relay.connect(`${url}/pair`),
    ]);
    const event = pairingEvent();
    await expect(sender.publish(event)).rejects.toThrow('no live subscriber');
    await expect(sender.publish({ ...event, sig: 'f'.repeat(128) })).rejects.toThrow('signature');

    const delivered = await new Promise((onevent) => {
      listener.subscribe([filter], {
        onevent,
        oneose: () => void sender.publish(event).catch(onevent),
      });
    });
    expect(delivered).toMatchObject({ id: event.id, content: event.content });

    await relay.stop();
    const [, ...lines] = relay.stdout.trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).msg)).toEqual([
      'connection closed',
      'connection closed',
      'stopped',
    ]);
    expect(lines.join() + relay.stderr).not.toMatch(/[\w+/]{32}|127\.0\.0\.1/);
  });

  it('cuts off a socket that never finishes its headers', async ({ expect, onTestFinished }) => {
    const { port } = await start(onTestFinished);
    const [mute, slow] = [connectTcp(port, '127.0.0.1'), connectTcp(port, '127.0.0.1')];
    slow.write('GET / HTTP/1.1\r\n');
    const answers = await Promise.all([mute.toArray(), slow.toArray()]);
    for (const answer of answers) expect(answer.join('')).toMatch(/^HTTP\/1.1 408/);
  });

  it("keeps a live subscriber's place, and gives a dead one's to the first REQ", async ({
    expect,
    onTestFinished,
  }) => {
    const { url } = await start(onTestFinished);
    const [dead, reborn] = await Promise.all([open(url), open(url)]);
    expect(await dead.subscribe()).toEqual(['EOSE', 'pair']);
    expect((await reborn.subscribe())[0]).toBe('CLOSED');
    dead.socket.pause();
    expect(await reborn.subscribe()).toEqual(['EOSE', 'pair']);
    dead.socket.resume();
    expect(await dead.closed).toBe(1008);
  });

  it('closes on a large frame, a binary frame or a flood', async ({ expect, onTestFinished }) => {
    const { url } = await start(onTestFinished);
    const [large, binary, flood] = await Promise.all([open(url), open(url), open(url)]);
    expect((await large.ask(' '.repeat(4096)))[0]).toBe('NOTICE');
    large.socket.send(' '.repeat(4097));
    binary.socket.send(Buffer.from('[]'));
    let pongs = 0;
    flood.socket.on('pong', () => (pongs += 1));
    for (let count = 0; count < 100; count++) flood.socket.ping();
    expect(await Promise.all([large.closed, binary.closed, flood.closed])).toEqual([
      1009, 1003, 1008,
    ]);
    expect(pongs).toBe(20);
  });

  it('obeys its three settings, and states them in NIP-11', async ({ expect, onTestFinished }) => {
    const settings = { MAX_CONNECTIONS: '1', CONNECTION_SECS: '600', MAX_FRAME_BYTES: '9000' };
    const { url } = await start(onTestFinished, settings);
    const only = await open(url);
    await only.subscribe();
    await expect(open(url)).rejects.toThrow('503');
    expect((await only.ask(' '.repeat(9000)))[0]).toBe('NOTICE');

    const page = `${url.replace('ws', 'http')}/pair`;
    const response = await fetch(page, { headers: { accept: 'application/nostr+json' } });
    expect(response.headers.get('access-control-allow-origin')).toBe('*');
    expect(await response.json()).toMatchObject({
      limitation: { max_connections: 1, max_connection_seconds: 600, max_message_length: 9000 },
    });
    const others = await Promise.all(
      ['GET', 'OPTIONS', 'POST'].map((method) => fetch(page, { method })),
    );
    expect(others.map(({ status }) => status)).toEqual([426, 204, 405]);
  });

  it('closes a connection at the end of its lifetime', async ({ expect, onTestFinished }) => {
    const { url } = await start(onTestFinished, { CONNECTION_SECS: '1' });
    expect(await (await open(url)).closed).toBe(1008);
  });

  it('limits sockets that have not become WebSockets', async ({ expect, onTestFinished }) => {
    const { relay, port } = await start(onTestFinished, { MAX_CONNECTIONS: '1' });
    const sockets = Array.from({ length: 140 }, () => connectTcp(port, '127.0.0.1'));
    // One that was let in is told 408 in the end, and one that was not is told nothing.
    const answers = await Promise.all(sockets.map((socket) => socket.toArray().catch(() => [])));
    expect(answers.filter((answer) => answer.length === 0)).toHaveLength(140 - 129);
    await relay.waitFor(/at the connection limit/);
    for (const socket of sockets) socket.destroy();
  });

  it.for(['SIGINT', 'SIGTERM'] as const)(
    'stops cleanly on %s',
    async (signal, { expect, onTestFinished }) => {
      const { relay, url } = await start(onTestFinished);
      const [polite, stalled] = await Promise.all([open(url), open(url)]);
      stalled.socket.pause();
      relay.child.kill(signal);
      expect(await polite.closed).toBe(1001);
      expect(await relay.stop(signal)).toBe(0);
      stalled.socket.terminate();
    },
  );

  it('says its version', async ({ expect }) => {
    const command = run({}, '--version');
    expect([await command.exited, command.stdout]).toEqual([0, `${manifest.version}\n`]);
  });

  it('says that its port is taken', async ({ expect, onTestFinished }) => {
    const { port } = await start(onTestFinished);
    const second = run({ BIND_ADDR: `127.0.0.1:${port}` });
    expect(await second.exited).toBe(1);
    expect(second.stderr).toBe(
      `The pair relay cannot listen on 127.0.0.1:${port}: another program is using that port. ` +
        'Set BUZZ_PAIR_RELAY_BIND_ADDR to another host or port.\n',
    );
  });

  it('lists every bad setting, and explains them in --help', async ({ expect }) => {
    const settings = { MAX_CONNECTIONS: 'many', CONNECTION_SECS: '-1' };
    const [failed, help] = [run(settings), run(settings, '--help')];
    expect(await Promise.all([failed.exited, help.exited])).toEqual([1, 0]);
    expect(failed.stderr).toMatch(/^\w+_CONNECTIONS is "many".*\n\w+_SECS is "-1".*\n$/);
    expect(help.stdout).toContain('BUZZ_PAIR_RELAY_MAX_FRAME_BYTES (default: 4096)');
  });
});
