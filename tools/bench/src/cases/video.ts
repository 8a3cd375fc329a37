import { cleanMedia } from '@buzz/media-transform';
import { hasProgram, runVideoTool } from '@buzz/test-support';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { timed, type Bench } from '../comparison.ts';

const RECORDING =
  '-f lavfi -i testsrc2=size=1920x1080:rate=30:duration=5,noise=alls=8:allf=t -f lavfi -i sine=duration=5 ' +
  '-c:v libx265 -preset ultrafast -b:v 8M -x265-params log-level=none -tag:v hvc1';

/** The product's quality and number of threads, with the sound copied. */
const SAME_QUALITY =
  `-c:v libx264 -threads ${Math.min(4, availableParallelism())} -preset veryfast -crf 20 ` +
  '-maxrate 24883200 -bufsize 49766400 -c:a copy -movflags faststart';

export async function convertHevc(bench: Bench): Promise<void> {
  if (!hasProgram('ffmpeg')) return bench.skip('ffmpeg is not on PATH');
  const tempFolder = mkdtempSync(join(tmpdir(), 'buzz-bench-'));
  bench.onDone(() => rmSync(tempFolder, { recursive: true }));
  const [input, output] = [join(tempFolder, 'in.mov'), join(tempFolder, 'out.mp4')];
  runVideoTool('ffmpeg', RECORDING, input);

  async function convert(): Promise<void> {
    const result = await cleanMedia(readFileSync(input), { tempFolder });
    if (result.status !== 'cleaned' || result.changes.length === 0)
      throw new Error('The video was not converted.');
    await result.content.read(0, result.content.size);
    await result.close();
  }
  await bench.compare(
    {
      work: 'Converting and cleaning 5 s of 1080p HEVC',
      baseline: 'ffmpeg alone, at the same quality',
      unit: 'ms',
      target: 1.1,
    },
    () => timed(convert),
    () => timed(() => runVideoTool('ffmpeg', `-y -i ${input} ${SAME_QUALITY}`, output)),
  );
}
