import { withDocuments } from '@buzz/media-documents';
import { clean } from '@buzz/media-validation/clean';
import { readFileSync, writeFileSync } from 'node:fs';

/** Does what `mat2 FILE...` does: it writes a cleaned copy beside each file. */
export async function cleanCopies(paths: readonly string[]): Promise<void> {
  const policy = withDocuments();
  for (const path of paths) {
    const result = await clean(readFileSync(path), { policy });
    if (result.status === 'cleaned')
      writeFileSync(`${path}.cleaned`, await result.content.read(0, result.content.size));
  }
}
