import { fixture } from '@buzz/test-support';
import { docxParts, zipOf } from '@buzz/test-support/documents';
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { bytes } from '../bytes.ts';
import type { Random } from '../random.ts';
import { seed } from '../seeds.ts';
import { hashOf, statusOn, type Answer, type Client } from '../server/client.ts';
import { MIB } from '../usage.ts';

export interface Visit {
  /** How often, compared with the others. */
  weight: number;
  /** Throws on a wrong answer. */
  make: (client: Client, random: Random) => Promise<unknown>;
}

const attachment = (size: number): Buffer => bytes('data', randomBytes(size));

/** More than a socket's buffers hold, so that a reader who leaves is noticed in mid-stream. */
export const LARGE_BLOB: Buffer = attachment(24 * MIB);
const LARGE_PATH = `/${hashOf(LARGE_BLOB)}`;
const SPOOLED = LARGE_BLOB.subarray(0, 6 * MIB);
const PHOTOS = ['phone.jpg', 'photo-with-gps.jpg', 'picture.avif'];
const VIDEOS = [fixture('video.mp4'), seed('phone.mov'), seed('fragments.mp4')];
const original = (name: string): Buffer => fixture(`refused/${name}`);

async function expect(outcome: RegExp, asking: Promise<Answer>): Promise<Buffer> {
  const answer = await asking;
  assert.match(answer.outcome, outcome);
  return answer.body;
}

const cleaned = (client: Client, file: Buffer): Promise<Buffer> =>
  expect(/^20[01]$/, client.upload('/media', file));

async function remove(client: Client, file: Buffer): Promise<void> {
  const authorization = await client.token('delete', hashOf(file));
  await expect(/^204$/, client.call('DELETE', `/${hashOf(file)}`, { authorization }));
}

async function uploadReadDelete(client: Client, random: Random): Promise<void> {
  const file = attachment(random.oneIn(20) ? 6 * MIB : 100 + random.below(200_000));
  await expect(/^201$/, client.upload('/upload', file));
  assert.ok(file.equals(await expect(/^200$/, client.call('GET', `/${hashOf(file)}`))));
  await remove(client, file);
  await expect(/^404/, client.call('GET', `/${hashOf(file)}`));
}

async function readRange(client: Client, random: Random): Promise<void> {
  const start = random.below(LARGE_BLOB.length - MIB);
  const end = start + random.below(MIB);
  const body = await expect(
    /^206$/,
    client.call('GET', LARGE_PATH, { range: `bytes=${start}-${end}` }),
  );
  assert.ok(body.equals(LARGE_BLOB.subarray(start, end + 1)));
}

async function list(client: Client): Promise<void> {
  const authorization = await client.token('list');
  await expect(/^200$/, client.call('GET', `/list/${client.pubkey}`, { authorization }));
}

function beRefused(client: Client, random: Random): Promise<Buffer> {
  return random.pick([
    () => expect(/^422/, client.upload('/upload', original('phone.jpg'))),
    () =>
      expect(/^415/, client.upload('/upload', bytes('#!/bin/node\n', Buffer.alloc(2 * MIB, 32)))),
    () => expect(/^422/, client.upload('/media', original('phone.jpg').subarray(0, 9000))),
    () => expect(/^401/, client.call('PUT', '/upload', {}, SPOOLED)),
    () => expect(/^404/, client.call('GET', `/${hashOf(randomBytes(8))}`)),
  ])();
}

async function sendSlowly(client: Client): Promise<void> {
  const file = attachment(100_000);
  const socket = await client.beginUpload('/upload', file);
  for (let at = 0; at < file.length; at += 10_000) {
    await sleep(100);
    socket.write(file.subarray(at, at + 10_000));
  }
  assert.equal(await statusOn(socket), '201');
  await remove(client, file);
}

/** Stops in the middle of a body, or just after it, without waiting for the answer. */
async function vanishSending(client: Client, random: Random): Promise<void> {
  const file = random.pick([SPOOLED, SPOOLED, original('phone.jpg'), original('hevc.mp4')]);
  const socket = await client.beginUpload(random.pick(['/upload', '/media']), file);
  socket.write(file === SPOOLED ? file.subarray(0, random.below(file.length)) : file);
  await sleep(20 + random.below(300));
  if (random.oneIn(2) && !socket.connecting && !socket.destroyed) socket.resetAndDestroy();
  else socket.destroy();
}

/** Leaves before the answer, or after reading nothing of it for a while. */
async function vanishReading(client: Client, random: Random): Promise<void> {
  const socket = client.begin(`GET ${LARGE_PATH}`);
  await once(socket, 'connect');
  await sleep(random.pick([0, 2, 50, 1000]));
  socket.destroy();
}

/** It is for the server to end this. */
export async function fallSilent(client: Client): Promise<void> {
  const socket = await client.beginUpload('/upload', SPOOLED);
  socket.write(SPOOLED.subarray(0, 5 * MIB));
  assert.equal(await statusOn(socket), '408');
}

export const VISITS: Record<string, Visit> = {
  'upload, read and delete': { weight: 40, make: uploadReadDelete },
  'ranged read': { weight: 70, make: readRange },
  list: { weight: 12, make: list },
  refusal: { weight: 24, make: beRefused },
  photo: { weight: 6, make: (client, random) => cleaned(client, original(random.pick(PHOTOS))) },
  video: { weight: 8, make: (client, random) => cleaned(client, random.pick(VIDEOS)) },
  'video to convert': {
    weight: 1,
    // Without ffmpeg it is refused.
    make: (client) => expect(/^(?:20[01]|415)/, client.upload('/media', original('hevc.mp4'))),
  },
  'slow sender': { weight: 10, make: sendSlowly },
  'vanishing sender': { weight: 10, make: vanishSending },
  'vanishing reader': { weight: 18, make: vanishReading },
};

/**
 * Their threads end when idle, and more start when two overlap. So that every sample is of the same
 * threads, these are made one at a time, just before it.
 */
export const THREADED_VISITS: Record<string, Visit['make']> = {
  HEIC: (client) => cleaned(client, original('phone.heic')),
  document: (client) => cleaned(client, zipOf(docxParts())),
};
