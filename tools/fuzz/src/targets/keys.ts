import { classifyKey, communityOfSidecars, KEYS, type KeyLayout } from '@buzz/bucket-index';
import assert from 'node:assert/strict';
import { textMutator } from '../mutate/text.ts';
import { HASH } from './events.ts';
import type { Target } from './target.ts';

const PARTS = {
  sha256: HASH,
  owner: HASH,
  reporter: HASH,
  ext: 'jpg',
  community: '01234567-89ab-cdef-0123-456789abcdef',
  id: '01ARZ3NDEKTSV4RRFFQ69G5FAV',
  size: '1024',
  mode: 'hidden',
  agent: HASH,
  until: '1800000000',
  countdown: '8199/999999999',
  digest: HASH,
  label: HASH.slice(32),
  suffix: '.info',
  note: 'inventory',
};
const LAYOUTS = Object.values(KEYS) as KeyLayout<Record<string, string>>[];
const SEEDS = LAYOUTS.map((layout) => layout.key(PARTS));
const WORDS = [...Object.values(PARTS), '.thumb', '.json', '../', '_meta/', 'erased'];

export const key: Target<string> = {
  seeds: SEEDS,
  mutate: textMutator(WORDS),
  check(text) {
    const rebuilt = LAYOUTS.flatMap((layout) => {
      const parts = layout.parse(text);
      return parts ? [layout.key(parts)] : [];
    });
    const found = classifyKey(text);
    assert.deepEqual(rebuilt, found.class === 'unknown' ? [] : [text]);
    // A folder whose name starts with a dash sorts before a list's entries.
    if (found.class !== 'unknown') assert.match(text, /^\w+(?:(?:[./-]|\/-)\w+)*$/);
    if (found.class === 'sidecar') assert.equal(communityOfSidecars(text), found.community);
    return found.class;
  },
};
