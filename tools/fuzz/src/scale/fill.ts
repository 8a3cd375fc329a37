import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONTENTS, KINDS, ORPHANS, type Files } from './files.ts';

/** ext4 allows a file 65,000 names. */
const NAMES_OF_A_FILE = 60_000;

/** Writes a disk store into a new folder. Objects are hard links, so that a million files take 5 GB and not 21. */
export function fill(folder: string, files: Files): void {
  mkdirSync(folder);
  for (const kind of KINDS) {
    let [original, lastFolder] = ['', ''];
    for (let file = 0; file < files.count; file += 1) {
      const path = join(folder, 'objects', files.keyOf(kind, file));
      if (dirname(path) !== lastFolder)
        mkdirSync((lastFolder = dirname(path)), { recursive: true });
      if (file % NAMES_OF_A_FILE === 0) writeFileSync((original = path), CONTENTS[kind]);
      else linkSync(original, path);
    }
  }
  for (const key of ORPHANS) writeFileSync(join(folder, 'objects', key), CONTENTS.blob);
}
