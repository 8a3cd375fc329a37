// Which of the listed files the search finds, and which are selected.
import type { Descriptor } from '@buzz/blossom-client';
import { computed, effect, signal } from '@preact/signals';
import { account } from '../server/account.ts';
import { nameOf } from './facts.ts';

export const query = signal('');
export const selectedHashes = signal<ReadonlySet<string>>(new Set());

const listed = computed(() => account.value?.files.items.value ?? []);

/** So that "resume" finds "Résumé", however the accents were stored. */
const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

export const found = computed(() => {
  const words = folded(query.value).split(/\s+/).filter(Boolean);
  if (words.length === 0) return listed.value;
  return listed.value.filter((file) => {
    const name = folded(nameOf(file));
    return words.every((word) => name.includes(word));
  });
});

export const selected = computed(() =>
  listed.value.filter(({ sha256 }) => selectedHashes.value.has(sha256)),
);

let lastToggled: string | undefined;

export function select(files: Descriptor[]): void {
  selectedHashes.value = new Set(files.map(({ sha256 }) => sha256));
}

/** With `isRange`, every file between this one and the one toggled before follows it. */
export function toggle({ sha256 }: Descriptor, isRange: boolean): void {
  const hashes = found.value.map((file) => file.sha256);
  const [here, before] = [hashes.indexOf(sha256), hashes.indexOf(lastToggled ?? '')];
  const other = isRange && before >= 0 ? before : here;
  const next = new Set(selectedHashes.value);
  const change = next.has(sha256) ? 'delete' : 'add';
  for (const hash of hashes.slice(Math.min(here, other), Math.max(here, other) + 1))
    next[change](hash);
  lastToggled = sha256;
  selectedHashes.value = next;
}

account.subscribe(() => select([]));

// A search covers every file, and not only those that have been scrolled to.
effect(() => {
  const files = account.value?.files;
  if (query.value.trim() && files?.state.value === 'partial') void files.loadMore();
});
