import { withExtension } from '@buzz/blossom-client/names';
import type { CleanerResult } from '@buzz/blossom-client/prepare';
import { sniff, type ByteSource, type FileType } from '@buzz/media-validation';
import type { CleanOptions } from '@buzz/media-validation/clean';
import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Run } from '../batch.ts';
import {
  cleanWithCodecs,
  cleanWithoutCodecs,
  rulesOf,
  summaryOf,
  type CleaningFlags,
} from '../cleaning.ts';
import { Failure } from '../failure.ts';
import { forEachFile, type Finish, type OpenFile } from '../files.ts';
import { claimFreeName, splitName, writeDraft } from '../saving.ts';

const PIECE_BYTES = 4 << 20;
/** Nearly every photo fits. */
const ROOM_BYTES = 16 << 20;
const CLEAN_COPY = /\.clean(?:-\d+)?(?:(?:\.tar)?\.[^./\\]+)?$/i;

interface CleanFlags extends CleaningFlags {
  out?: string;
  inPlace?: boolean;
}

type Copy = Omit<Extract<CleanerResult, { status: 'cleaned' }>, 'file'> & {
  file: FileType & { kind?: string };
};

async function* piecesOf(
  { output, signal }: Run,
  path: string,
  content: ByteSource,
): AsyncGenerator<Uint8Array> {
  for (let offset = 0; offset < content.size; offset += PIECE_BYTES) {
    signal.throwIfAborted();
    if (offset > 0) output.progress(`writing ${path}`, offset / content.size);
    yield await content.read(offset, PIECE_BYTES);
  }
}

/** Gives a function that names the copy once it is on the disk. */
async function save(
  run: Run,
  file: OpenFile,
  copy: Copy,
  flags: CleanFlags,
): Promise<() => Promise<string>> {
  const original = flags.inPlace ? realpathSync(file.path) : file.path;
  const oldName = basename(original);
  // A document keeps its format, and many extensions share one.
  const name = copy.file.kind === 'attachment' ? oldName : withExtension(oldName, copy.file.ext);
  const { stem, ext } = splitName(name);
  const folder = dirname(flags.out ? join(flags.out, file.branch) : original);
  if (flags.out) mkdirSync(folder, { recursive: true });

  const place = (draft: string): string => {
    if (!flags.inPlace)
      return claimFreeName(draft, join(folder, flags.out ? stem : `${stem}.clean`), ext);
    chmodSync(draft, file.mode);
    if (name === oldName) {
      renameSync(draft, original);
      return original;
    }
    const renamed = claimFreeName(draft, join(folder, stem), ext);
    rmSync(original);
    return renamed;
  };
  // A private original gives a private copy.
  const mode = (file.mode | 0o600) & 0o666;
  const useDraft = await writeDraft(folder, piecesOf(run, file.path, copy.content), mode);
  return () => useDraft(place);
}

/** A file that a server would convert stays in its own format, if that can lose its metadata. */
async function cleanUnconverted(
  source: ByteSource,
  rules: CleanOptions,
): Promise<CleanerResult | Copy> {
  const result = await cleanWithoutCodecs(source, rules);
  if (result.status !== 'needs_codec' || !result.stripped) return result;
  if (['cannot_clean', 'truncated_file'].includes(result.refusal.code)) return result;
  const content = result.stripped;
  return { ...result, status: 'cleaned', content, file: await sniff(content, rules) };
}

async function cleanFile(run: Run, file: OpenFile, flags: CleanFlags): Promise<Finish> {
  const { path } = file;
  const { maxBytes, ...rest } = rulesOf(flags);
  // No server will see the result, and an archive is streamed.
  const rules = { ...rest, maxBytes: maxBytes ?? { attachment: Infinity } };
  const result = await (flags.convert === false
    ? cleanUnconverted(file.source, rules)
    : cleanWithCodecs(run, file, rules, flags));

  if (result.status === 'attachment') {
    const message = `Cleaning cannot change this file (${result.file.mimeType}): it is encrypted, sealed, or of a kind without a cleaner.`;
    if (!file.isFound) throw new Failure('refused', { code: 'not_media', message });
    const remark = `${path}: skipped. ${message}`;
    return async () => run.output.result({ file: path, ok: true, skipped: true }, [], [remark]);
  }
  if (result.status !== 'cleaned') throw new Failure('refused', result.refusal);

  const { removed, changes = [], remarks } = result;
  const [type, size] = [result.file.mimeType, result.content.size];
  const summary = await summaryOf(path, { removed, changes, remarks });
  const nameCopy = await save(run, file, result, flags).finally(result.close);
  return async () => {
    const output = await nameCopy();
    const fields = { file: path, ok: true, output, type, size, removed, changes, remarks };
    run.output.result(fields, [output], summary);
  };
}

export function clean(run: Run, paths: string[], flags: CleanFlags): Promise<void> {
  const out = flags.out && resolve(flags.out);
  const isOwnResult = (path: string): boolean =>
    out ? resolve(path) === out : !flags.inPlace && CLEAN_COPY.test(path);
  return forEachFile(run, paths, (file) => cleanFile(run, file, flags), {
    ignores: isOwnResult,
    room: Buffer.allocUnsafeSlow(ROOM_BYTES),
  });
}
