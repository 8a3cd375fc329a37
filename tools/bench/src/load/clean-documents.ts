// Does what `mat2 FILE...` does: it writes a cleaned copy beside each file.
import { withDocuments } from '@buzz/media-documents';
import { clean } from '@buzz/media-validation/clean';
import { readFileSync, writeFileSync } from 'node:fs';

const policy = withDocuments();
for (const path of process.argv.slice(2)) {
  const result = await clean(readFileSync(path), { policy });
  if (result.status === 'cleaned')
    writeFileSync(`${path}.cleaned`, await result.content.read(0, result.content.size));
}
