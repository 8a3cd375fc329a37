// Each case times one person's small work beside somebody else's load, and alone.
import { hasProgram, scratchFolder, videoFolder } from '@buzz/test-support';
import { setTimeout as sleep } from 'node:timers/promises';
import { timed, type Bench, type Measure } from '../comparison.ts';
import { headOf } from '../load/connection.ts';
import { sendOne } from '../load/patterns.ts';
import { newSigner, uploadOf } from '../load/uploads.ts';
import { newAttachment, newVideo } from '../samples.ts';
import { startMediaServer } from '../servers.ts';
import {
  keepFourGoing,
  startPausedDownloads,
  startSlowSenders,
  uploadBy,
  type Stop,
} from './fairness-load.ts';
import { largePicture, newSmallPng } from './fairness-samples.ts';

const ALONE = { baseline: 'The same, alone', unit: 'ms' } as const;
/** Long enough for a load to be under way, or for what it left to be over. */
const SETTLING_MS = 1000;

/** The mean of some runs. They are spread out, so that they meet a load in all its phases. */
function meanOf(runs: number, prepare: () => Promise<() => Promise<unknown>>): Measure {
  return async () => {
    let total = 0;
    for (let run = 0; run < runs; run++) {
      total += await timed(await prepare());
      await sleep(20);
    }
    return total / runs;
  };
}

/** The load runs only while this side is measured, since it would slow the other side too. */
function beside(startLoad: () => Promise<Stop>, measure: Measure, settlingMs = 0): Measure {
  return async () => {
    const stop = await startLoad();
    await sleep(SETTLING_MS);
    const result = await measure().finally(stop);
    await sleep(settlingMs);
    return result;
  };
}

export async function uploadBesideSlowSenders(bench: Bench): Promise<void> {
  const { url } = await startMediaServer(bench);
  const signer = newSigner();
  const small = meanOf(20, () => uploadBy(signer, new URL('/upload', url), newAttachment()));
  for (const keys of [2, 200]) {
    const work = `A 100 KiB upload beside 200 slow senders with ${keys} keys`;
    const crowded = beside(() => startSlowSenders(url, 200, keys), small, SETTLING_MS / 2);
    await bench.compare({ work, ...ALONE, target: 3, maxRounds: 3 }, crowded, small);
  }
}

export async function uploadBesideLargePhotos(bench: Bench): Promise<void> {
  const url = new URL('/media', (await startMediaServer(bench)).url);
  const photo = await (await largePicture(12_000, 9000)).jpeg({ quality: 85 }).toBuffer();
  const signer = newSigner();
  const small = meanOf(30, async () => uploadBy(signer, url, await newSmallPng()));
  const work = "A small PNG beside another key's four 108 MP photos";
  const crowded = beside(() => keepFourGoing(url, photo), small, 3 * SETTLING_MS);
  await bench.compare({ work, ...ALONE, target: 3, maxRounds: 3 }, crowded, small);
}

export async function convertBesideConversions(bench: Bench): Promise<void> {
  if (!hasProgram('ffmpeg')) return bench.skip('ffmpeg is not on PATH');
  const url = new URL('/media', (await startMediaServer(bench)).url);
  const { make } = videoFolder(scratchFolder(bench.onDone));
  const hevcOf = (picture: string): Buffer =>
    make(
      'mov',
      `-f lavfi -i testsrc2=${picture} -c:v libx265 -preset ultrafast -x265-params log-level=none`,
    );
  const [long, short] = [hevcOf('size=1920x1080:duration=4'), hevcOf('size=640x360:duration=1')];
  const signer = newSigner();
  async function startConversions(): Promise<Stop> {
    const other = newSigner();
    const [stop, sendShort] = [
      await keepFourGoing(url, long, other),
      await uploadBy(other, url, short),
    ];
    return async () => {
      await stop();
      // Conversions that are cut off go on, until their key begins another.
      await sleep(SETTLING_MS / 4);
      await sendShort();
    };
  }
  const cases = {
    'A short conversion': meanOf(2, () => uploadBy(signer, url, short)),
    'A small PNG': meanOf(20, async () => uploadBy(signer, url, await newSmallPng())),
  };
  for (const [name, small] of Object.entries(cases)) {
    const work = `${name} beside another key's four conversions`;
    const crowded = beside(startConversions, small);
    await bench.compare({ work, ...ALONE, target: 3, maxRounds: 3 }, crowded, small);
  }
}

export async function readBesidePausedDownloads(bench: Bench): Promise<void> {
  const { url } = await startMediaServer(bench);
  async function stored(body: Buffer[]): Promise<URL> {
    const upload = await uploadOf(url, 'upload', body);
    await sendOne(url, upload);
    return new URL(`/${upload.sha256}`, url);
  }
  const [film, clip] = [await stored(newVideo(50)), await stored(newVideo(5))];
  const read = { head: headOf('GET', clip), status: 200 };
  const reader = meanOf(20, () => Promise.resolve(() => sendOne(url, read)));
  const work = 'A new connection reading 5 MB beside 2,000 paused downloads';
  const crowded = beside(() => startPausedDownloads(film, 2000), reader, SETTLING_MS);
  await bench.compare({ work, ...ALONE, target: 3, maxRounds: 3 }, crowded, reader);
}
