import {
  hasProgram,
  hasSharedFolder,
  scratchFolder,
  sharedManifest,
  sharedPath,
} from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { validate } from './index.ts';

test.skipIf(!hasSharedFolder)('each hiding place gets the verdict of its manifest', async () => {
  const decided = sharedManifest('hiding-places').filter((row) =>
    ['accept', 'refuse'].includes(row.expect),
  );
  expect(decided.length).toBeGreaterThan(30);
  for (const row of decided) {
    const { ok } = await validate(readFileSync(sharedPath('hiding-places', row.file)));
    expect(ok ? 'accept' : 'refuse', row.file).toBe(row.expect);
  }
});

describe.skipIf(!hasProgram('ffmpeg'))("what buzz's desktop app sends passes", () => {
  const DESKTOP_APP =
    '-map_metadata -1 -fflags +bitexact -flags:v +bitexact -flags:a +bitexact -c:v libx264 -pix_fmt yuv420p -c:a aac -movflags +faststart';

  function send(input) {
    const output = join(scratchFolder(onTestFinished), 'video.mp4');
    execFileSync('ffmpeg', ['-v', 'fatal', ...input, ...DESKTOP_APP.split(' '), output]);
    return validate(readFileSync(output));
  }

  test.skipIf(!hasSharedFolder)('from each video of the corpus, turned upright', async () => {
    const videos = sharedManifest('corpus').filter((row) => row.file.startsWith('video/'));
    expect(videos.length).toBeGreaterThan(20);
    for (const row of videos) {
      const verdict = await send([
        '-i',
        sharedPath('corpus', row.file),
        '-t',
        '0.1',
        '-preset',
        'ultrafast',
      ]);
      expect(verdict, row.file).toMatchObject({
        file: { width: Number(row.display_width), height: Number(row.display_height) },
      });
    }
  });

  test.each([
    ['landscape', 1280, 720, '-f lavfi -i sine'],
    ['portrait 4K', 2160, 3840, '-f lavfi -i sine -preset ultrafast'],
    ['silent', 64, 48, '-an'],
    ['5.1 sound', 64, 48, '-f lavfi -i anullsrc=cl=5.1'],
    ['sound with a program config', 64, 48, '-f lavfi -i anullsrc=cl=2.1'],
    [
      'tagged colours, interlaced',
      64,
      48,
      '-vf setfield=tff -flags +ildct -color_primaries bt709 -color_trc bt709 -colorspace bt709',
    ],
  ])('%s', async (_, width, height, extra) => {
    const input = `-f lavfi -i testsrc2=${width}x${height}:rate=8 ${extra} -t 0.5`;
    expect(await send(input.split(' '))).toMatchObject({
      file: { width, height, durationSecs: 0.5 },
    });
  });
});
