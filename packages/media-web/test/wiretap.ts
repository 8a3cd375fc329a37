import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Stands before a server, and keeps every byte that is sent to it. */
export async function wiretap(server) {
  const [pieces, sockets] = [[], []];
  const tap = createServer((client) => {
    const upstream = connect(Number(new URL(server.url).port), '127.0.0.1');
    client.on('data', (piece) => pieces.push(piece));
    for (const socket of [client, upstream]) sockets.push(socket.on('error', () => {}));
    client.pipe(upstream).pipe(client);
  });
  await once(tap.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    tap.close();
    for (const socket of sockets) socket.destroy();
  });
  return { url: `http://127.0.0.1:${tap.address().port}`, sent: () => Buffer.concat(pieces) };
}
