import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Fuzzer } from './run/fuzzer.ts';
import { SEED_FOLDER } from './seeds.ts';

const fuzzer = await Fuzzer.open();
afterAll(() => fuzzer.close());

/** The targets, by an outcome that only a case that got deep can have. */
const DEEP = {
  cleaned: `jpeg png webp gif gainMap mp4 mp3 ogg webm flac wav sei pdf office opendocument epub zip
    tar gzip svg html officeXml opendocumentXml`.split(/\s+/),
  stripped: ['heif', 'tiff', 'bmp'],
  location: ['exif', 'xmp', 'iptc'],
  accepted: ['token', 'report', 'host', 'uri', 'authTag', 'secretKey', 'settings'],
  sequence: ['h264', 'hevc'],
  cannot_clean: ['opaque'],
  forbidden_type: ['sniffing'],
  needs_codec: ['icc'],
  author: ['tags'],
  AAC: ['aac'],
  stream: ['pdfObject'],
  own: ['keyInFile'],
  payload: ['message'],
  OK: ['frames'],
  sidecar: ['key'],
  part: ['range'],
  renamed: ['fileName'],
  public: ['ipAddress'],
  streams: ['ffmpegLog'],
  blob: ['address'],
  name: ['answer'],
};

const TARGETS = Object.entries(DEEP).flatMap(([deep, names]) => names.map((name) => [name, deep]));

test('each target has its corpus', () => {
  const files = readdirSync(join(SEED_FOLDER, '../corpus'));
  expect(files.sort()).toEqual(TARGETS.map(([name]) => `${name}.json.br`).sort());
});

test.each(TARGETS)('%s survives its corpus, and cases made from it', async (target, deep) => {
  const { faults, outcomes } = await fuzzer.run({ target, cases: 50 });
  expect(faults).toEqual([]);
  expect(outcomes[deep]).toBeGreaterThan(0);
});
