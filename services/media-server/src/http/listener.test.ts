import { Hono } from 'hono';
import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { createListener } from './listener.ts';

test('a shutdown cuts a download off after the short grace, and waits longer for an upload', async () => {
  const router = new Hono()
    .get('/', (c) =>
      c.body(new ReadableStream({ start: (sink) => sink.enqueue(Buffer.from('endless')) })),
    )
    .put('/', async (c) => c.text(await text(c.env.incoming)));
  const { server, close } = createListener(router, {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const begin = async (head) => {
    const socket = connect(server.address().port, '127.0.0.1');
    socket.write(head);
    await once(server, 'request');
    return socket;
  };
  const download = await begin('GET / HTTP/1.1\r\nHost: a\r\n\r\n');
  const upload = await begin('PUT / HTTP/1.1\r\nHost: a\r\nContent-Length: 4\r\n\r\nsl');

  const closed = close({ othersMs: 0, uploadsMs: 600_000 });
  await once(download.on('error', () => {}).resume(), 'close');
  upload.write('ow');
  expect(await text(upload)).toMatch(/^HTTP\/1.1 200.*slow$/s);
  await closed;
});
