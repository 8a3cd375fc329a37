import { KEYS } from '@buzz/bucket-index';
import type { ListedObject, Store } from '@buzz/media-library';
import { COMMUNITY, CONTENTS, KINDS, ORPHANS, type Files } from './files.ts';

const LONG_AGO = new Date(0);

const orphans = ORPHANS.map((key) => ({ key, size: CONTENTS.blob.length, modifiedAt: LONG_AGO }));

function* objectsUnder(files: Files, prefix: string): Generator<ListedObject, void> {
  yield* orphans.filter(({ key }) => key.startsWith(prefix));
  for (const kind of KINDS) {
    const folder = KEYS[kind].prefix({ community: COMMUNITY.id });
    if (!folder.startsWith(prefix) && !prefix.startsWith(folder)) continue;
    const digits = kind === 'entry' ? '' : prefix.slice(folder.length);
    const [first, end] = [files.firstFrom(digits), files.firstFrom(`${digits}~`)];
    for (let file = first; file < end; file += 1) {
      const key = files.keyOf(kind, file);
      if (key.startsWith(prefix)) yield { key, size: CONTENTS[kind].length, modifiedAt: LONG_AGO };
    }
  }
}

/** A bucket that makes its listings up as they are asked for. It is enough for a sweep and a dry run of `gc`. */
export function madeUpBucket(files: Files): Store {
  const refuse = (): Promise<never> => Promise.reject(new Error('This bucket is read-only.'));
  return {
    put: refuse,
    delete: refuse,
    get: async () => undefined,
    stat: async (key) => orphans.find((orphan) => orphan.key === key),
    list(prefix, pageSize = 1000, { isShallow } = {}) {
      const sidecars = KEYS.sidecar.prefix({ community: COMMUNITY.id });
      const rest = isShallow
        ? [{ key: sidecars, size: 0, modifiedAt: LONG_AGO }].values()
        : objectsUnder(files, prefix);
      return async () => {
        const objects: ListedObject[] = [];
        for (let next = rest.next(); !next.done; next = rest.next())
          if (objects.push(next.value) === pageSize)
            return { objects, isTruncated: true, nextToken: next.value.key };
        return { objects, isTruncated: false };
      };
    },
  };
}
