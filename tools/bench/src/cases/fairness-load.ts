// What the people of the fairness cases do to a server.
import { createToken, type Signer } from '@buzz/blossom-auth';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { headOf } from '../load/connection.ts';
import { newSigner } from '../load/uploads.ts';

const SLOW_BODY_BYTES = 4_000_000;
const SLOW_PIECE = Buffer.alloc(8192, 'slow ');

export type Stop = () => unknown;

/** Hashes and signs ahead of the clock, and gives the function that sends. */
export async function uploadBy(
  signer: Signer,
  url: URL,
  body: Buffer,
): Promise<(signal?: AbortSignal) => Promise<void>> {
  const hashes = [createHash('sha256').update(body).digest('hex')];
  const verb = url.pathname === '/media' ? 'media' : 'upload';
  const headers = { authorization: await createToken(signer, { verb, hashes }) };
  return async (signal) => {
    const answer = await fetch(url, { method: 'PUT', headers, body, signal });
    const text = await answer.text();
    if (!answer.ok) throw new Error(`An upload got ${answer.status}: ${text}`);
  };
}

/** One key keeps four uploads of this file under way. A refusal is thrown when they are stopped. */
export async function keepFourGoing(url: URL, body: Buffer, signer = newSigner()): Promise<Stop> {
  const send = await uploadBy(signer, url, body);
  const stopping = new AbortController();
  const sending = Promise.all(
    Array.from({ length: 4 }, async () => {
      for (;;) await send(stopping.signal);
    }),
  ).catch((error: unknown) => (stopping.signal.aborted ? undefined : error));
  return async () => {
    stopping.abort();
    const failure = await sending;
    if (failure instanceof Error) throw failure;
  };
}

function open({ hostname, port }: URL, head: string): Socket {
  const socket = connect(Number(port), hostname);
  socket.write(head);
  return socket;
}

async function headOfSlowUpload(server: URL, signer: Signer, way: number): Promise<string> {
  const sha256 = randomBytes(32).toString('hex');
  const verb = way === 0 ? 'media' : 'upload';
  const authorization = await createToken(signer, { verb, hashes: [sha256] });
  const headers = { authorization, 'content-length': SLOW_BODY_BYTES };
  if (way < 2) return headOf('PUT', new URL(`/${verb}`, server), headers);

  const tus = { authorization, 'tus-resumable': '1.0.0' };
  const creation = { ...tus, 'upload-length': String(SLOW_BODY_BYTES) };
  await fetch(new URL('/tus/upload', server), { method: 'POST', headers: creation });
  return headOf('PATCH', new URL(`/tus/upload/${sha256}`, server), {
    ...tus,
    ...headers,
    'upload-offset': 0,
    'content-type': 'application/offset+octet-stream',
  });
}

/** Senders of 8 KiB a second, a third each to `PUT /media`, `PUT /upload` and tus. None may be answered. */
export async function startSlowSenders(server: URL, count: number, keys: number): Promise<Stop> {
  const signers = Array.from({ length: keys }, newSigner);
  const answers: string[] = [];
  const stops: Stop[] = [];
  for (let index = 0; index < count; index++) {
    const head = await headOfSlowUpload(server, signers[index % keys] as Signer, index % 3);
    const socket = open(server, head).on('data', (answer) => answers.push(String(answer)));
    socket.write(Buffer.of(0xff, 0xd8, 0xff, 0xe0));
    const timer = setInterval(() => socket.write(SLOW_PIECE), 1000);
    stops.push(() => (clearInterval(timer), socket.destroy()));
  }
  return () => {
    for (const stop of stops) stop();
    if (answers.length > 0) throw new Error(`A slow sender was answered with ${answers[0]}`);
  };
}

/** Readers who take the start of a file and then nothing more, as a paused player does. */
export async function startPausedDownloads(file: URL, count: number): Promise<Stop> {
  const sockets = Array.from({ length: count }, () => open(file, headOf('GET', file)));
  await Promise.all(sockets.map((socket) => once(socket, 'readable')));
  const isServed = (socket: Socket): boolean => String(socket.read(12)) === 'HTTP/1.1 200';
  if (!sockets.every(isServed)) throw new Error('A download was refused.');
  return () => sockets.forEach((socket) => socket.resetAndDestroy());
}
