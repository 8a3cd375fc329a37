import type { ByteSource } from '../../../byte-source.ts';
import type { Box } from '../../../containers/iso/reader.ts';
import { sampleTableOf } from '../headers.ts';
import { malformed, refusalAt, Unreadable } from '../../../refusal.ts';
import type { NoteRemoval } from '../../../clean/removed.ts';
import type { Obstacle } from '../job.ts';
import type { Sample } from '../read/sample-list.ts';
import type { Track } from '../read/track.ts';
import type { MediaData } from '../write/media-data.ts';

const MAX_ENTRIES = 1000;

export interface StreamContext {
  source: ByteSource;
  output: MediaData;
  note: NoteRemoval;
}

/** Cleans one track's samples, in order. */
export interface Stream {
  /** The new sample entries. */
  readonly entries: Uint8Array[];
  /** What the frames showed, if it rules out storing them. */
  readonly obstacle?: Obstacle | undefined;
  /** Adds what stays of a sample to the output, and returns the number of its new entry. */
  add(sample: Sample): Promise<number>;
}

export function checkEntryCount(entry: Box, count: number): void {
  if (count <= MAX_ENTRIES) return;
  throw new Unreadable(
    refusalAt('too_complex', entry, `is past the limit of ${MAX_ENTRIES} sample descriptions`),
  );
}

export function entryOf<Entry>(entries: readonly Entry[], sample: Sample, track: Track): Entry {
  const entry = entries[sample.description - 1];
  if (entry) return entry;
  throw new Unreadable(malformed(sampleTableOf(track.trak), 'has samples that nothing describes'));
}
