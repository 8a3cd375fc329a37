import type { CleanerResult, Treatment } from '@buzz/blossom-client/prepare';
import { withDocuments } from '@buzz/media-documents';
import { policyOf, type ByteLimits, type ByteSource } from '@buzz/media-validation';
import { clean, describeRemoved, type CleanOptions } from '@buzz/media-validation/clean';
import { tmpdir } from 'node:os';
import type { Run } from './batch.ts';

export interface CleaningFlags {
  policy?: 'standard' | 'buzz';
  /** In bytes, for every type. */
  maxSize?: number;
  /** False for `--no-convert`. */
  convert?: boolean;
}

/** Ten minutes of a phone's 4K at 60 frames are about half of this. */
const MAX_ORIGINAL_VIDEO_BYTES = 8 * 2 ** 30;

export function limitsOf({ maxSize: size }: CleaningFlags): ByteLimits | undefined {
  return size ? { image: size, gif: size, video: size, audio: size, attachment: size } : undefined;
}

/** For the commands that ask no server. */
export function rulesOf(flags: CleaningFlags): CleanOptions {
  return { policy: withDocuments(flags.policy), maxBytes: limitsOf(flags) };
}

const crc32 = (bytes: Uint8Array): number => process.getBuiltinModule('node:zlib').crc32(bytes);

export function cleanWithoutCodecs(
  source: ByteSource,
  rules: CleanOptions,
): ReturnType<typeof clean> {
  const maxOriginalVideoBytes = MAX_ORIGINAL_VIDEO_BYTES;
  // Each read of a file gives new bytes, so the cleaner may work in them.
  return clean(source, { ...rules, maxOriginalVideoBytes, crc32, takesInput: true });
}

/** The codecs take longer to load than most files take to clean, so they wait for a file that needs them. */
export async function cleanWithCodecs(
  { output, signal }: Run,
  { path, source }: { path: string; source: ByteSource },
  rules: CleanOptions,
  { convert = true }: CleaningFlags,
): Promise<CleanerResult> {
  const lossless = await cleanWithoutCodecs(source, { ...rules, keepsCodec: !convert });
  if (lossless.status !== 'needs_codec') return lossless;
  const { cleanMedia } = await import('@buzz/media-transform');
  const result = await cleanMedia(source, {
    ...rules,
    // By name, since that package has its own copy of the formats, outside this command's bundle.
    policy: policyOf(rules).name === 'buzz' ? 'buzz' : 'standard',
    maxOriginalVideoBytes: MAX_ORIGINAL_VIDEO_BYTES,
    convert,
    tempFolder: tmpdir(),
    signal,
    onProgress: (fraction) => output.progress(`converting ${path}`, fraction),
  });
  // Without ffmpeg here, a server may still convert the stripped file.
  return result.status === 'refused' && 'needs' in result.refusal && result.refusal.needs
    ? { ...lossless, refusal: result.refusal }
    : result;
}

/** Such as "removed location, date and time; turned upright", and then a line for each remark. */
export async function summaryOf(path: string, treatment: Treatment): Promise<string[]> {
  const { removed, changes, remarks } = treatment;
  const parts = removed.length > 0 ? [`removed ${describeRemoved(removed)}`] : [];
  if (changes.length > 0) {
    const { describeChanges } = await import('@buzz/media-transform');
    parts.push(describeChanges(changes as Parameters<typeof describeChanges>[0]));
  }
  return [parts.join('; ') || 'nothing to remove', ...remarks].map((line) => `${path}: ${line}`);
}
