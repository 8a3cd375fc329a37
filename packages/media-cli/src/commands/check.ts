import {
  cleanMedia,
  makePreview,
  UndecodableImage,
  type CleanedMedia,
} from '@buzz/media-transform';
import { sniff, validate, type AcceptedFile, type ByteSource } from '@buzz/media-validation';
import {
  clean,
  describeRemoved,
  type OriginalOptions,
  type Removed,
} from '@buzz/media-validation/clean';
import { tmpdir } from 'node:os';
import { forEach, type Run } from '../batch.ts';
import { limitsOf, type SizeOption } from '../cleaning.ts';
import { withFile } from '../source.ts';

interface Reason {
  code: string;
  message: string;
}

const DAMAGE = ['truncated_file', 'malformed_file'];
const MENDABLE = 'buzz-media upload and buzz-media clean mend this.';

function describeFile(file: AcceptedFile): string {
  if (file.kind === 'attachment')
    return `as an attachment (${file.mimeType}), with whatever it holds`;
  const duration = file.kind === 'video' ? `, ${file.durationSecs.toFixed(1)} s` : '';
  return `(${file.mimeType}, ${file.width}x${file.height}${duration})`;
}

/** A message is a problem, and then what to do about it. */
function split({ message }: Reason): { problem: string; advice: string } {
  const [, problem = message, advice = ''] = /^(.*?\.) ([A-Z].*)$/.exec(message) ?? [];
  return { problem, advice };
}

/** Where cleaning fails too, its reason and its advice are the ones that help. */
function explain(
  refusals: readonly Reason[],
  obstacle: Reason | undefined,
  holds: string[],
): string[] {
  const isMendable =
    !obstacle && holds.length > 0 && refusals.some(({ code }) => DAMAGE.includes(code));
  const reasons = (obstacle ? [...refusals, obstacle] : refusals).map(split);
  const advice = isMendable
    ? [MENDABLE]
    : (obstacle ? [split(obstacle)] : reasons).map((reason) => reason.advice);
  return [...new Set([...reasons.map(({ problem }) => `- ${problem}`), ...holds, ...advice])];
}

interface Inspection {
  /** Absent where it is not known, as a part of the list would look like all of it. */
  holds?: Removed[];
  /** Why cleaning would not help. */
  obstacle?: Reason;
  /** The server decodes each image, after it has passed the structure. */
  damage?: Reason;
}

async function damageIn({ content, file }: CleanedMedia): Promise<Reason | undefined> {
  try {
    if (file.kind === 'image') await makePreview(await content.read(0, content.size));
    return undefined;
  } catch (error) {
    if (!(error instanceof UndecodableImage)) throw error;
    return { code: 'undecodable_image', message: error.message };
  }
}

/** Cleans on trial, short of converting a video. */
async function inspect(
  { signal }: Run,
  source: ByteSource,
  limits: OriginalOptions,
): Promise<Inspection> {
  if ((await sniff(source)).mimeType.startsWith('image/')) {
    const result = await cleanMedia(source, { ...limits, tempFolder: tmpdir(), signal });
    if (result.status === 'cleaned')
      return { holds: result.removed, damage: await damageIn(result) };
    return result.status === 'refused' ? { obstacle: result.refusal } : {};
  }
  const result = await clean(source, limits);
  if (result.status === 'refused') return { obstacle: result.refusal };
  if (result.status === 'attachment') return {};
  const isUnread = result.status === 'needs_codec' && !('job' in result.job);
  return isUnread ? {} : { holds: result.removed };
}

export function check(run: Run, paths: string[], options: SizeOption): Promise<void> {
  return forEach(run, 'file', paths, (file) =>
    withFile(file, async (source) => {
      const verdict = await validate(source, limitsOf(options));
      const { holds, obstacle, damage } = await inspect(run, source, limitsOf(options));
      const found = holds?.length ? [`Cleaning would remove: ${describeRemoved(holds)}.`] : [];
      const show = (fields: object, heading: string, lines: string[]): void =>
        run.output.result({ file, ...fields, holds }, [
          `${file}: ${heading}`,
          ...lines.map((line) => `  ${line}`),
        ]);

      if (verdict.ok && !damage)
        return show(
          { ok: true, type: verdict.file.mimeType },
          `passes ${describeFile(verdict.file)}`,
          found,
        );
      const refusals = [...(verdict.ok ? [] : verdict.refusals), ...(damage ? [damage] : [])];
      run.output.exitWith('refused');
      show(
        { ok: false, refusals },
        'would be refused',
        explain(refusals, obstacle ?? damage, found),
      );
    }),
  );
}
