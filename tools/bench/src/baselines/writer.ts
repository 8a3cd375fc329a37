// Bare node:http. It checks a token's signature, hashes the body, and syncs what it writes.
import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, open, rename, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { NostrEvent } from 'nostr-tools/pure';
import { verifySchnorr } from 'tiny-secp256k1';
import { listen } from './listen.ts';

const folder = process.env['FOLDER'] ?? '';

function isSigned({ headers }: IncomingMessage): boolean {
  const json = Buffer.from(
    headers.authorization?.slice('Nostr '.length) ?? '',
    'base64',
  ).toString();
  const { pubkey, created_at, kind, tags, content, sig } = JSON.parse(json) as NostrEvent;
  const id = createHash('sha256')
    .update(JSON.stringify([0, pubkey, created_at, kind, tags, content]))
    .digest();
  return verifySchnorr(id, Buffer.from(pubkey, 'hex'), Buffer.from(sig, 'hex'));
}

async function receive(request: IncomingMessage): Promise<{ body: Buffer; sha256: string }> {
  const body = Buffer.concat(await request.toArray());
  return { body, sha256: createHash('sha256').update(body).digest('hex') };
}

async function storeSmall(request: IncomingMessage): Promise<string> {
  const { body, sha256 } = await receive(request);
  await writeFile(join(folder, sha256), body, { flush: true });
  await writeFile(join(folder, `${sha256}.json`), JSON.stringify({ size: body.length }), {
    flush: true,
  });
  return sha256;
}

async function syncFolder(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

async function putKey(path: string, content: Buffer | string): Promise<void> {
  const first = content === '' ? path : join(folder, randomUUID());
  await writeFile(first, content, { flush: true });
  if (first !== path) await rename(first, path);
  await syncFolder(dirname(path));
}

/** The same with the writes of our stored format: a blob and a claim, then a sidecar and a list's entry. */
async function storeFourKeys(request: IncomingMessage): Promise<string> {
  const { body, sha256 } = await receive(request);
  const path = join(folder, sha256);
  const claim = async (): Promise<unknown> => {
    await mkdir(path);
    return Promise.all([putKey(join(path, 'claim'), ''), syncFolder(folder)]);
  };
  await Promise.all([putKey(`${path}.bin`, body), claim()]);
  const json = JSON.stringify({ size: body.length });
  await Promise.all([putKey(`${path}.json`, json), putKey(`${path}.entry`, json)]);
  return sha256;
}

/** The least that any server does with a photo. It removes nothing from it. */
async function storePhoto(request: IncomingMessage): Promise<string> {
  const { body, sha256 } = await receive(request);
  const { thumbnailBySharp } = await import('../samples.ts');
  const path = join(folder, sha256);
  await Promise.all([
    putKey(`${path}.jpg`, body),
    thumbnailBySharp(body).then((thumbnail) => putKey(`${path}.thumb.jpg`, thumbnail)),
  ]);
  return sha256;
}

async function storeLarge(request: IncomingMessage): Promise<string> {
  const hash = createHash('sha256');
  request.on('data', (chunk: Buffer) => hash.update(chunk));
  await pipeline(request, createWriteStream(join(folder, `${randomUUID()}.mp4`), { flush: true }));
  return hash.digest('hex');
}

const WAYS: Record<string, typeof storeSmall> = {
  large: storeLarge,
  photo: storePhoto,
  'four keys': storeFourKeys,
};
const store = WAYS[process.env['STORE'] ?? ''] ?? storeSmall;
listen((request, response) => {
  if (!isSigned(request)) return void response.writeHead(401).end();
  void store(request).then((sha256) => {
    response.statusCode = 201;
    response.end(JSON.stringify({ sha256 }));
  });
});
