import { policyOf, type ByteSource, type Policy, type Refusal } from '@buzz/media-validation';
import {
  clean,
  type Cleaned,
  type CleanOptions,
  type NeedsCodec,
  type NotCleanable,
} from '@buzz/media-validation/clean';
import { noteVideoTag, refusal, Removals, type ConversionJob } from '@buzz/media-validation/codec';
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { InTurn, TurnOptions } from '../turns.ts';
import { conversionArguments, countingArguments, inputArguments, THREADS } from './arguments.ts';
import {
  checkDisk,
  checkWhole,
  explainFailure,
  Unconvertible,
  unconvertible,
  undecodable,
} from './failures.ts';
import { demuxerOf } from './formats.ts';
import { hasAmr, nameOf, planConversion, stepsOf, type Plan } from './plan.ts';
import { isCoverArt, readProbe, type Probe } from './probe.ts';
import { findProgram, runFfmpeg, type FfmpegOptions, type Run } from './process.ts';
import { withScratchFiles, type ScratchFile } from './scratch-file.ts';
import { toneMapTable } from './tone-map.ts';

export interface ConversionOptions extends CleanOptions, TurnOptions, FfmpegOptions {
  /** Awaited before a file waits for ffmpeg. It throws or rejects to turn the file away. */
  beforeConversion?: () => unknown;
  /** From 0 to 1, while a file is converted. If it throws or rejects, the conversion ends. */
  onProgress?: (fraction: number) => unknown;
}

/** `close` frees the temporary file that `content` reads. */
type Converted = Cleaned & { close(): Promise<void> };

const READING_SECS = 60;
/** Two cores take about 20 s for each second of 4K HDR at 60 frames. */
const SECS_PER_VIDEO_SECOND = 60;
/** That allowance ends at half an hour, or at four times the video's length if that is more. */
const LONGEST = { secs: 30 * 60, perVideoSecond: 4 };
const MIB = 1024 * 1024;

const turns = pLimit(Math.max(1, Math.floor(availableParallelism() / THREADS / 2)));

/** For callers without a queue of their own. One who gives up while waiting is released at once. */
const firstComeFirstServed =
  (signal: AbortSignal | undefined): InTurn =>
  (_job, work) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const giveUp = (): void => reject(signal?.reason);
      signal?.addEventListener('abort', giveUp);
      turns(() => {
        signal?.removeEventListener('abort', giveUp);
        signal?.throwIfAborted();
        return work();
      }).then(resolve, reject);
    });

/** The size of the frames is not known before ffmpeg has run, so this goes by the size of the file. */
const memoryToConvert = ({ size }: ByteSource): number => Math.min(1024 * MIB, 32 * MIB + 8 * size);

async function runInTime(args: string[], run: Run): Promise<{ succeeded: boolean; log: string }> {
  const { ending, log } = await runFfmpeg(args, run);
  if (ending !== 'late') return { succeeded: ending === 'done', log };
  const problem = `Converting the file took more than ${Math.round(run.seconds)} s`;
  throw unconvertible('too_complex', problem);
}

/** Browsers' recordings do not state their length, so their frames are counted. */
async function measure(probe: Probe, plan: Plan, input: string[], run: Run): Promise<number> {
  let counted = 0;
  if (probe.seconds === undefined) {
    const onTime = (seconds: number): void => void (counted = seconds);
    await runInTime([...input, ...countingArguments(plan)], { ...run, onTime });
  }
  return probe.seconds ?? counted;
}

function checkAdmitted({ video }: Plan, seconds: number, policy: Policy): void {
  const { maxBytes, maxDurationSecs } = policy;
  if (!video && maxBytes.audio === 0)
    throw unconvertible('unsupported_audio', 'The file is audio with no picture');
  // This is the longest track's length, and sound may outlast the picture a little.
  if (!video || seconds <= maxDurationSecs + 1) return;
  const problem = `The video lasts ${Math.ceil(seconds)} s, over the limit of ${maxDurationSecs} s`;
  throw unconvertible('video_too_long', problem);
}

async function cleanOutput(output: ScratchFile, policy: Policy): Promise<Cleaned> {
  await output.refreshSize();
  const result = await clean(output, { policy });
  if (result.status === 'cleaned') return result;
  const code = result.status === 'attachment' ? undefined : result.refusal.code;
  if (code === 'file_too_large')
    throw unconvertible(code, 'Once converted, the file is over the size limit');
  if (code === 'video_too_long') {
    const problem = `The video lasts longer than the limit of ${policy.maxDurationSecs} s`;
    throw unconvertible(code, problem);
  }
  throw undecodable();
}

interface Task {
  program: string;
  demuxer: string;
  needed: NeedsCodec<ConversionJob>;
  files: [original: ScratchFile, output: ScratchFile, table: ScratchFile];
}

async function convert(task: Task, options: ConversionOptions): Promise<Cleaned> {
  const { program, demuxer, needed, files } = task;
  const [original, output, table] = files;
  const { signal, onProgress, niceness } = options;
  const policy = policyOf(options);
  const run: Run = { program, files, seconds: READING_SECS, niceness, signal };
  const input = inputArguments(demuxer, original.size);
  const probe = readProbe((await runInTime(input, run)).log);
  const plan = planConversion(probe, demuxer, needed.job.movie);
  const seconds = await measure(probe, plan, input, run);
  // A movie's tracks have been measured already.
  if (!needed.job.movie) checkAdmitted(plan, seconds, policy);
  const picture = plan.video?.picture;
  if (picture?.hdr) await table.append(await toneMapTable(picture.hdr, picture.primaries));

  let doneSecs = 0;
  const longest = Math.max(LONGEST.secs, LONGEST.perVideoSecond * seconds);
  const { succeeded, log } = await runInTime(
    ['-v', 'repeat+error', ...input, ...conversionArguments(plan, seconds, policy)],
    {
      ...run,
      seconds: Math.min(longest, READING_SECS + SECS_PER_VIDEO_SECOND * seconds),
      onTime(done) {
        doneSecs = done;
        return onProgress?.(done < seconds ? done / seconds : 1);
      },
    },
  );
  checkDisk(log);
  if (!succeeded) throw explainFailure(log, stepsOf(plan).map(nameOf));
  // A transport stream is made to be joined at any point, and to play on through errors.
  checkWhole(log, seconds - doneSecs, demuxer === 'mpegts' || hasAmr(plan));
  const result = await cleanOutput(output, policy);
  await onProgress?.(1);

  const removals = new Removals();
  removals.include(needed);
  if (!needed.stripped)
    for (const { name, value } of probe.tags) noteVideoTag(name, value, removals.note);
  if (!needed.job.movie) {
    const kept = stepsOf(plan).map(({ stream }) => stream);
    for (const stream of probe.streams.filter((one) => !kept.includes(one)))
      removals.note(isCoverArt(stream) ? 'cover_art' : 'extra_tracks');
    // Of a copied track, the cleaner knows more. Any encoder that it names may be our own.
    for (const kind of result.removed)
      if (!['software', 'other', 'hidden_content'].includes(kind)) removals.note(kind);
  }
  return { ...result, ...removals.disclosure() };
}

const refused = (reason: Refusal): NotCleanable => ({ status: 'refused', refusal: reason });

/**
 * Does with ffmpeg what `clean` could not, and cleans the result: video becomes H.264 and AAC, and sound
 * M4A or FLAC. It rejects only for what is not the file's fault: `ConversionInterrupted`, a failed read
 * or write, with the system's code, a callback's error, or the signal's reason.
 */
export async function convertVideo(
  original: ByteSource,
  needed: NeedsCodec<ConversionJob>,
  options: ConversionOptions,
): Promise<Converted | NotCleanable> {
  const { container, movie } = needed.job;
  const demuxer = movie ? 'mov' : demuxerOf(container);
  if (!demuxer) {
    const problem = `The file is ${container.ext.toUpperCase()} (${container.mimeType}), which cannot be converted`;
    return refused(refusal('unsupported_container', problem));
  }
  const program = await findProgram(options);
  if (!program) return refused(needed.refusal);
  await options.beforeConversion?.();

  const source = needed.stripped ?? original;
  const { signal, inTurn = firstComeFirstServed(signal) } = options;
  const work = (): Promise<Converted> =>
    withScratchFiles(options, async ({ create, copyOf, keep }) => {
      const files: Task['files'] = [await copyOf(source), await create(), await create()];
      const cleaned = await convert({ program, demuxer, needed, files }, options);
      return { ...cleaned, close: keep(files[1]) };
    });
  try {
    return await inTurn({ kind: 'video', memoryBytes: memoryToConvert(source) }, work);
  } catch (error) {
    if (!(error instanceof Unconvertible)) throw error;
    return refused(error.refusal);
  }
}
