import type { CleanedMedia } from '@buzz/media-transform';
import { chmod, mkdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { forEach, type Run } from '../batch.ts';
import { summaryOf, withCleaned, type SizeOption } from '../cleaning.ts';
import { Failure } from '../failure.ts';
import { claimFreeName, withDraft } from '../saving.ts';
import { piecesOf, withFile } from '../source.ts';

export interface CleanOptions extends SizeOption {
  out?: string;
  inPlace?: boolean;
}

const OTHER_SPELLINGS: Record<string, string[]> = {
  jpg: ['.jpeg', '.jfif'],
  png: ['.apng'],
  mp4: ['.m4v'],
};

/** The original's own extension, where it still tells the truth. */
function extensionFor(path: string, { file }: CleanedMedia): string {
  const { ext } = parse(path);
  return [`.${file.ext}`, ...(OTHER_SPELLINGS[file.ext] ?? [])].includes(ext.toLowerCase())
    ? ext
    : `.${file.ext}`;
}

async function save(
  { output, signal }: Run,
  path: string,
  cleaned: CleanedMedia,
  options: CleanOptions,
): Promise<string> {
  const original = options.inPlace ? await realpath(path) : path;
  const { dir, name, ext } = parse(original);
  const newExt = extensionFor(original, cleaned);
  const folder = options.out ?? (dir || '.');
  const mode = (await stat(original)).mode & 0o777;
  const pieces = piecesOf(cleaned.content, signal, output.progress(`writing ${path}`));
  await mkdir(folder, { recursive: true });

  return withDraft(
    folder,
    pieces,
    async (draft) => {
      if (!options.inPlace)
        return claimFreeName(draft, join(folder, options.out ? name : `${name}.clean`), newExt);
      await chmod(draft.path, mode);
      if (newExt === ext) return rename(draft.path, original).then(() => original);
      const renamed = await claimFreeName(draft, join(folder, name), newExt);
      await rm(original);
      return renamed;
    },
    // A private original gives a private copy.
    (mode | 0o600) & 0o666,
  );
}

export function clean(run: Run, paths: string[], options: CleanOptions): Promise<void> {
  return forEach(run, 'file', paths, (file) =>
    withFile(file, (original) =>
      withCleaned(run, file, original, options, async (result) => {
        if (result.status === 'attachment') {
          const message = `Only photos and videos can be cleaned, and the file is ${result.file.mimeType}.`;
          throw new Failure('refused', { code: 'not_media', message });
        }
        const { removed, changes, content } = result;
        const output = await save(run, file, result, options);
        const fields = {
          file,
          ok: true,
          output,
          type: result.file.mimeType,
          size: content.size,
          removed,
          changes,
        };
        run.output.result(fields, [output], `${file}: ${summaryOf(result)}`);
      }),
    ),
  );
}
