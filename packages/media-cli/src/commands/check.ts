import { findBuriedMetadata } from '@buzz/media-documents';
import {
  findPrivateKey,
  validate,
  type AcceptedFile,
  type ByteSource,
} from '@buzz/media-validation';
import { describeRemoved, type CleanOptions, type Disclosure } from '@buzz/media-validation/clean';
import { adviceFor, type Problem } from '../advice.ts';
import type { Run } from '../batch.ts';
import { cleanWithCodecs, cleanWithoutCodecs, rulesOf, type CleaningFlags } from '../cleaning.ts';
import { forEachFile, type OpenFile } from '../files.ts';

const MENDABLE = 'buzz-media upload and buzz-media clean mend this.';
const KEY: Problem = { code: 'private_key', message: 'The file holds a private key.' };

interface Inspection {
  /** Absent where it is not known, as a part of the list would look like all of it. */
  holds?: Disclosure | undefined;
  /** Why `upload` would not send it either. */
  obstacle?: Problem | undefined;
  /** The server decodes each image, after it has passed the structure. */
  damage?: Problem | undefined;
}

function describeFile(file: AcceptedFile): string {
  if (file.kind === 'attachment') return `as an attachment (${file.mimeType})`;
  const facts = [
    file.mimeType,
    file.kind !== 'audio' && `${file.width}x${file.height}`,
    file.kind !== 'image' && `${file.durationSecs.toFixed(1)} s`,
  ];
  return `(${facts.filter(Boolean).join(', ')})`;
}

function describeHoldings({ removed, found, remarks }: Disclosure): string[] {
  return [
    ...(removed.length > 0 ? [`Cleaning would remove: ${describeRemoved(removed)}.`] : []),
    ...found.map(({ kind, value }) => `  ${describeRemoved([kind])}: ${value}`),
    ...remarks,
  ];
}

async function damageIn(image: ByteSource): Promise<Problem | undefined> {
  const { makePreview, UndecodableImage } = await import('@buzz/media-transform');
  try {
    await makePreview(await image.read(0, image.size));
    return undefined;
  } catch (error) {
    if (!(error instanceof UndecodableImage)) throw error;
    return { code: 'undecodable_image', message: error.message };
  }
}

/** Cleans on trial, short of converting a video. */
async function inspect(run: Run, file: OpenFile, rules: CleanOptions): Promise<Inspection> {
  const lossless = await cleanWithoutCodecs(file.source, rules);
  const needsRedrawing = lossless.status === 'needs_codec' && lossless.job.kind !== 'video';
  const result = needsRedrawing ? await cleanWithCodecs(run, file, rules, {}) : lossless;
  switch (result.status) {
    case 'refused':
      return { obstacle: result.refusal };
    case 'attachment':
      return {
        obstacle: (await findPrivateKey(file.source)) ? KEY : await findBuriedMetadata(file.source),
      };
    case 'needs_codec':
      return { holds: result.stripped && result };
    case 'cleaned':
      return {
        holds: result,
        damage: result.file.kind === 'image' ? await damageIn(result.content) : undefined,
      };
  }
}

async function checkFile(run: Run, file: OpenFile, rules: CleanOptions): Promise<void> {
  const verdict = await validate(file.source, rules);
  const { holds, damage, obstacle = damage } = await inspect(run, file, rules);
  const refusals = [...(verdict.ok ? [] : verdict.refusals), ...(damage ? [damage] : [])];
  const isOk = refusals.length === 0;
  if (!isOk) run.output.exitWith('refused');

  const problems = [...refusals, ...(obstacle ? [obstacle] : [])];
  const advice = obstacle ? adviceFor(obstacle) : !isOk && MENDABLE;
  const lines = [
    ...new Set(problems.map(({ message }) => `- ${message}`)),
    ...(holds ? describeHoldings(holds) : []),
    ...(advice ? [advice] : []),
  ];
  const heading = verdict.ok && isOk ? `passes ${describeFile(verdict.file)}` : 'would be refused';
  run.output.result(
    {
      file: file.path,
      ok: isOk,
      ...(verdict.ok && isOk ? { type: verdict.file.mimeType } : { refusals }),
      obstacle,
      holds: holds?.removed,
      found: holds?.found,
      remarks: holds?.remarks,
    },
    [`${file.path}: ${heading}`, ...lines.map((line) => `  ${line}`)],
  );
}

export function check(run: Run, paths: string[], flags: CleaningFlags): Promise<void> {
  return forEachFile(run, paths, (file) => checkFile(run, file, rulesOf(flags)));
}
