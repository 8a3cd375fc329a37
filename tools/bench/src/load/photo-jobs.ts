// Keeps 8 photos in work between the lines `start N` and `stop N`: at a server if one is named, or else here.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import sharp from 'sharp';
import { thumbnailBySharp, variantsOf } from '../samples.ts';
import { sendOne } from './patterns.ts';
import { uploadOf } from './uploads.ts';

const JOBS = 8;

const [path = '', server] = process.argv.slice(2);
const photo = readFileSync(path);
const next = variantsOf(photo);
sharp.cache(false);

let isOn = false;
async function keepWorking(): Promise<void> {
  while (isOn) {
    if (server) await sendOne(new URL(server), await uploadOf(new URL(server), 'media', next()));
    else await thumbnailBySharp(photo);
  }
}

let workers: Promise<void>[] = [];
for await (const line of createInterface({ input: process.stdin })) {
  const [command, round] = line.split(' ');
  isOn = command === 'start';
  if (isOn) workers = Array.from({ length: JOBS }, keepWorking);
  else await Promise.all(workers);
  console.log(`${isOn ? 'started' : 'stopped'} ${round}`);
}
