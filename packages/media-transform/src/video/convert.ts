import {
  policyOf,
  type AcceptedVideo,
  type ByteSource,
  type FileType,
} from '@buzz/media-validation';
import {
  refusalOfOriginal,
  type Cleaned,
  type NotCleanable,
  type CleanOptions,
  type Removed,
} from '@buzz/media-validation/clean';
import {
  cleanVideo,
  inTellingOrder,
  needsFfmpeg,
  VIDEO_LIMITS,
  type VideoJob,
} from '@buzz/media-validation/codec';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { conversionArguments, countingArguments, inputArguments, THREADS } from './arguments.ts';
import { checkDisk, checkWhole, explainFailure } from './failures.ts';
import { containerOf, describeVideo } from './formats.ts';
import { planConversion, type Plan } from './plan.ts';
import { readProbe, type Probe } from './probe.ts';
import { findProgram, runFfmpeg, type Run } from './process.ts';
import { EXPORT, Unconvertible, undecodable } from './refusals.ts';
import { ScratchFile } from './scratch-file.ts';
import { toneMapTable } from './tone-map.ts';

interface ConversionOptions extends CleanOptions {
  tempFolder: string;
  /** The program. Default: `ffmpeg`, from PATH. */
  ffmpeg?: string;
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** `removed` is what the original held. `close` frees the temporary file that `content` reads. */
type ConvertedVideo = Cleaned<AcceptedVideo> & { close(): Promise<void> };

const READING_SECS = 60;
const MAX_CONVERTING_SECS = 30 * 60;
/** Two cores take about 20 s for each second of 4K HDR at 60 frames. */
const SECS_PER_VIDEO_SECOND = 60;

const turns = pLimit(Math.max(1, Math.floor(availableParallelism() / THREADS / 2)));

/** A caller who gives up while waiting is released at once. */
function inTurn<Result>(
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const giveUp = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', giveUp);
    turns(() => {
      signal?.removeEventListener('abort', giveUp);
      signal?.throwIfAborted();
      return work();
    }).then(resolve, reject);
  });
}

/** Browsers' recordings do not state their length, so their frames are counted. */
async function measure(probe: Probe, plan: Plan, input: string[], run: Run): Promise<number> {
  let counted = 0;
  if (probe.seconds === undefined) {
    const onTime = (seconds: number): void => void (counted = seconds);
    await runFfmpeg([...input, ...countingArguments(plan.video)], { ...run, onTime });
  }
  return probe.seconds ?? counted;
}

function checkLength(seconds: number): void {
  // This is the longest track's length, and sound may outlast the picture a little.
  if (seconds <= VIDEO_LIMITS.seconds + 1) return;
  throw new Unconvertible(
    'video_too_long',
    `The video lasts ${Math.ceil(seconds)} s, over the limit of ${VIDEO_LIMITS.seconds} s. Trim it.`,
  );
}

function removedFrom(probe: Probe, { sound }: Plan): Removed[] {
  const hasExtras = probe.streams.length > (sound ? 2 : 1);
  return hasExtras ? [...probe.tags, 'extra_tracks'] : probe.tags;
}

interface Task {
  program: string;
  demuxer: string;
  job: VideoJob | undefined;
  original: ScratchFile;
  output: ScratchFile;
  table: ScratchFile;
}

async function convert(task: Task, options: ConversionOptions): Promise<Cleaned<AcceptedVideo>> {
  const { program, demuxer, job, original, output, table } = task;
  const { signal, onProgress } = options;
  const run: Run = { program, files: [original, output, table], seconds: READING_SECS, signal };
  const input = inputArguments(demuxer, original.size);
  const probe = readProbe((await runFfmpeg(input, run)).log);
  const plan = planConversion(probe, demuxer, job);
  const seconds = await measure(probe, plan, input, run);
  // Where there is a job, the tracks that stay have been measured.
  if (!job) checkLength(seconds);
  if (plan.picture.hdr)
    await table.append(await toneMapTable(plan.picture.hdr, plan.picture.primaries));

  const maxBytes = policyOf(options).maxBytes.video;
  let doneSecs = 0;
  const { succeeded, log } = await runFfmpeg(
    ['-v', 'repeat+error', ...input, ...conversionArguments(plan, seconds, maxBytes)],
    {
      ...run,
      seconds: Math.min(MAX_CONVERTING_SECS, READING_SECS + SECS_PER_VIDEO_SECOND * seconds),
      onTime(done) {
        doneSecs = done;
        onProgress?.(done < seconds ? done / seconds : 1);
      },
    },
  );
  checkDisk(log);
  if (!succeeded) throw explainFailure(log, plan);
  checkWhole(log, demuxer, seconds - doneSecs);

  await output.refreshSize();
  const result = await cleanVideo(output, { policy: policyOf(options) });
  if (result.status === 'needs_codec') {
    throw new Unconvertible(result.job.code, `${result.job.problem}. ${EXPORT}`);
  }
  if (result.status === 'refused') {
    const { code, message } = result.refusal;
    if (code === 'file_too_large')
      throw new Unconvertible(code, message.replace('The file', 'Once converted, the file'));
    throw code === 'video_too_long' ? new Unconvertible(code, message) : undecodable();
  }
  onProgress?.(1);
  // Of a copied track, the cleaner knows more. Any encoder that it names may be our own.
  const inFrames = result.removed.filter((kind) => kind !== 'software' && kind !== 'other');
  return {
    ...result,
    removed: inTellingOrder([...(job?.removed ?? removedFrom(probe, plan)), ...inFrames]),
  };
}

async function convertInScratch(
  source: ByteSource,
  task: Pick<Task, 'program' | 'demuxer' | 'job'>,
  options: ConversionOptions,
): Promise<ConvertedVideo> {
  const unneeded = new Set<ScratchFile>();
  const create = async (): Promise<ScratchFile> => {
    const file = await ScratchFile.create(options.tempFolder);
    unneeded.add(file);
    return file;
  };
  try {
    const original = source instanceof ScratchFile ? source : await create();
    if (original !== source) await original.appendAll(source, options.signal);
    const output = await create();
    const cleaned = await convert({ ...task, original, output, table: await create() }, options);
    unneeded.delete(output);
    return { ...cleaned, close: () => output.close() };
  } finally {
    await Promise.all([...unneeded].map((file) => file.close()));
  }
}

/**
 * Converts a video to H.264 and AAC with ffmpeg, and cleans the result. `job` is what `cleanVideo` asked
 * for, and is absent for containers that it does not read. It rejects only for what is not the file's
 * fault: a failed read or write, with the system's code, or the signal's reason.
 */
export async function convertVideo(
  source: ByteSource,
  { container, job }: { container: FileType; job?: VideoJob },
  options: ConversionOptions,
): Promise<ConvertedVideo | NotCleanable> {
  const format = job ? { name: 'MP4', demuxer: 'mov' } : containerOf(container);
  if (!format) {
    const name = `${container.ext.toUpperCase()} video (${container.mimeType})`;
    const message = `The file is ${name}, which cannot be converted. ${EXPORT}`;
    return { status: 'refused', refusal: { code: 'unsupported_container', message } };
  }
  const tooLarge = refusalOfOriginal({ mimeType: 'video/mp4', size: source.size }, options);
  if (tooLarge) return { status: 'refused', refusal: tooLarge };

  const program = await findProgram(options.ffmpeg ?? 'ffmpeg');
  if (!program) {
    const problem = `The video is ${await describeVideo(source, format)}`;
    return {
      status: 'refused',
      refusal: needsFfmpeg(job ?? { code: 'unsupported_container', problem }),
    };
  }
  try {
    const task = { program, demuxer: format.demuxer, job };
    return await inTurn(options.signal, () => convertInScratch(source, task, options));
  } catch (error) {
    if (!(error instanceof Unconvertible)) throw error;
    return { status: 'refused', refusal: error.refusal };
  }
}
