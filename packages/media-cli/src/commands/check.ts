import { validate, type AcceptedFile, type Refusal } from '@buzz/media-validation';
import { clean, describeRemoved } from '@buzz/media-validation/clean';
import { forEach, type Run } from '../batch.ts';
import { limitsOf, type SizeOption } from '../cleaning.ts';
import { withFile } from '../source.ts';

function describeFile(file: AcceptedFile): string {
  if (file.kind === 'attachment')
    return `as an attachment (${file.mimeType}), with whatever it holds`;
  const duration = file.kind === 'video' ? `, ${file.durationSecs.toFixed(1)} s` : '';
  return `(${file.mimeType}, ${file.width}x${file.height}${duration})`;
}

/** A message is a problem, and then what to do about it. */
function split({ message }: Refusal): { problem: string; advice: string } {
  const [, problem = message, advice = ''] = /^(.*?\.) ([A-Z].*)$/.exec(message) ?? [];
  return { problem, advice };
}

/** Where cleaning fails too, its reason and its advice are the ones that help. */
function explain(
  refusals: readonly Refusal[],
  obstacle: Refusal | undefined,
  holds: string[],
): string[] {
  const reasons = (obstacle ? [...refusals, obstacle] : refusals).map(split);
  const advice = (obstacle ? [split(obstacle)] : reasons).map((reason) => reason.advice);
  return [...new Set([...reasons.map(({ problem }) => `- ${problem}`), ...holds, ...advice])];
}

export function check(run: Run, paths: string[], options: SizeOption): Promise<void> {
  return forEach(run, 'file', paths, (file) =>
    withFile(file, async (source) => {
      const verdict = await validate(source, limitsOf(options));
      const cleaning = await clean(source, limitsOf(options));
      const holds = 'removed' in cleaning ? cleaning.removed : [];
      // Only a decoder finds the metadata of these, so a list would look complete and not be.
      const isOpaque = cleaning.status === 'needs_codec' && cleaning.job.kind === 'heif';
      const found =
        holds.length > 0 && !isOpaque ? [`Cleaning would remove: ${describeRemoved(holds)}.`] : [];
      const show = (fields: object, heading: string, lines: string[]): void =>
        run.output.result({ file, ...fields, ...(!isOpaque && { holds }) }, [
          `${file}: ${heading}`,
          ...lines.map((line) => `  ${line}`),
        ]);

      if (verdict.ok)
        return show(
          { ok: true, type: verdict.file.mimeType },
          `passes ${describeFile(verdict.file)}`,
          found,
        );
      const { refusals } = verdict;
      const obstacle = cleaning.status === 'refused' ? cleaning.refusal : undefined;
      run.output.exitWith('refused');
      show({ ok: false, refusals }, 'would be refused', explain(refusals, obstacle, found));
    }),
  );
}
