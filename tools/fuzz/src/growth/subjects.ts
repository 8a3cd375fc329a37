import { MediaLibrary } from '@buzz/media-library';
import { DiskStore } from '@buzz/media-library/disk';
import { validate } from '@buzz/media-validation';
import { clean } from '@buzz/media-validation/clean';
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { mp3OfFrames, oggOfPages, webmOfBlocks } from '../bombs/sound.ts';
import { gifOfFrames, mp4OfSamples, pngOfChunks } from '../bombs/stretched.ts';
import { DOCUMENT_SUBJECTS } from './documents.ts';

export type Work = () => Promise<void>;

export interface Subject {
  /** A large file of the usual kind. Ten times this is still within the limits. */
  usualSize: number;
  prepare: (size: number, folder: string) => Work | Promise<Work>;
}

const validating =
  (file: Buffer): Work =>
  async () =>
    assert.ok((await validate(file)).ok);

const cleaning =
  (file: Buffer): Work =>
  async () => {
    const result = await clean(file);
    assert.equal(result.status, 'cleaned');
    await result.content.read(0, result.content.size);
  };

const COMMUNITY = { id: '01234567-89ab-cdef-0123-456789abcdef', baseUrl: 'http://localhost/media' };
const OWNER = 'ab'.repeat(32);

async function listing(size: number, folder: string): Promise<Work> {
  const store = await DiskStore.open(folder);
  const library = await MediaLibrary.open({ store, tempFolder: join(folder, 'tmp') });
  for (let index = 0; index < size; index++) {
    const body = Readable.from([Buffer.from(`Note ${index}`)]);
    await library.upload({ community: COMMUNITY, uploader: OWNER, body });
  }
  return async () => assert.equal((await library.list(COMMUNITY, OWNER)).length, size);
}

function bothWays(
  name: string,
  usualSize: number,
  make: (size: number) => Buffer,
): Record<string, Subject> {
  return {
    [`${name}, validating`]: { usualSize, prepare: (size) => validating(make(size)) },
    [`${name}, cleaning`]: { usualSize, prepare: (size) => cleaning(make(size)) },
  };
}

export const SUBJECTS: Record<string, Subject> = {
  ...bothWays('PNG chunks', 5000, pngOfChunks),
  ...bothWays('GIF frames', 5000, gifOfFrames),
  ...bothWays('MP4 samples', 18_000, mp4OfSamples),
  'MP3 frames, cleaning': { usualSize: 140_000, prepare: (size) => cleaning(mp3OfFrames(size)) },
  'Ogg pages, cleaning': { usualSize: 3600, prepare: (size) => cleaning(oggOfPages(size)) },
  'WebM frames, cleaning': { usualSize: 5000, prepare: (size) => cleaning(webmOfBlocks(size)) },
  ...DOCUMENT_SUBJECTS,
  'Blobs of one owner, listing': { usualSize: 200, prepare: listing },
};
