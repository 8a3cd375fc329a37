import type { ByteSource } from '@buzz/media-validation';
import { excerptsOf } from '@buzz/media-validation/codec';
import sharp from 'sharp';
import { makePreview, type Preview } from '../preview.ts';
import { whenItsTurn, type TurnOptions } from '../turns.ts';
import { inputArguments, stillsArguments, type Stills } from './arguments.ts';
import { checkDisk } from './failures.ts';
import { pictureOf, readProbe } from './probe.ts';
import { findProgram, runFfmpeg, type FfmpegOptions } from './process.ts';
import { withScratchFiles } from './scratch-file.ts';
import { toneMapTable } from './tone-map.ts';

export type PosterOptions = FfmpegOptions & TurnOptions;

const EDGE = 320;
const MAX_SECS = 60;
/** What a decoder holds for each pixel of a frame, with the frames that it refers to. */
const BYTES_PER_PIXEL = 30;
/** A frame whose mean is below this, of 255, looks black. */
const BLACK = 16;
/** Of a video's opening, every tenth frame is a candidate. */
const OPENING_STEP = 10;

interface Candidate {
  pixels: Uint8Array;
  brightness: number;
}

/** Decodes frames as small RGB pictures. Gives as many as it can. */
function decodeStills(
  excerpt: ByteSource,
  stills: Omit<Stills, 'picture'>,
  program: string,
  options: PosterOptions,
): Promise<Candidate[]> {
  return withScratchFiles(options, async ({ create, copyOf }) => {
    const [input, output, table] = [await copyOf(excerpt), await create(), await create()];
    const run = {
      program,
      files: [input, output, table],
      seconds: MAX_SECS,
      niceness: options.niceness,
      signal: options.signal,
    };
    const reading = inputArguments('mov', input.size, 1);
    const [stream] = readProbe((await runFfmpeg(reading, run)).log).streams;
    if (!stream) return [];
    const picture = pictureOf(stream);
    if (picture.hdr) await table.append(await toneMapTable(picture.hdr, picture.primaries));
    const writing = stillsArguments({ ...stills, picture });
    checkDisk((await runFfmpeg(['-v', 'error', ...reading, ...writing], run)).log);

    await output.refreshSize();
    const frameBytes = 3 * stills.width * stills.height;
    const candidates: Candidate[] = [];
    for (let at = 0; at + frameBytes <= output.size; at += frameBytes) {
      const pixels = await output.read(at, frameBytes);
      candidates.push({
        pixels,
        brightness: pixels.reduce((sum, one) => sum + one, 0) / frameBytes,
      });
    }
    return candidates;
  });
}

const brightest = (candidates: readonly Candidate[]): number =>
  Math.max(0, ...candidates.map(({ brightness }) => brightness));

export async function drawPoster(
  source: ByteSource,
  options: PosterOptions,
): Promise<Preview | undefined> {
  const program = await findProgram(options);
  const video = program && (await excerptsOf(source));
  if (!video) return undefined;
  const scale = Math.min(1, EDGE / Math.max(video.width, video.height));
  const width = Math.max(1, Math.round(video.width * scale));
  const height = Math.max(1, Math.round(video.height * scale));
  const decode = async (excerpt: ByteSource | undefined, step: number): Promise<Candidate[]> =>
    excerpt ? decodeStills(excerpt, { width, height, step }, program, options) : [];

  const memoryBytes = BYTES_PER_PIXEL * video.width * video.height;
  const candidates = await whenItsTurn(options, memoryBytes, async () => {
    const keyFrames = await decode(await video.keyFrames(), 1);
    if (brightest(keyFrames) >= BLACK) return keyFrames;
    return [...keyFrames, ...(await decode(await video.opening(), OPENING_STEP))];
  });
  const enough = Math.min(brightest(candidates), Math.max(BLACK, brightest(candidates) / 2));
  const chosen = candidates.find(({ brightness }) => brightness >= enough);
  if (!chosen) return undefined;
  const still = sharp(chosen.pixels, { raw: { width, height, channels: 3 } });
  return makePreview(await still.png({ compressionLevel: 0 }).toBuffer(), options);
}
