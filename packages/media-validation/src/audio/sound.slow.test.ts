import { hasProgram, runVideoTool, scratchFolder, videoFolder } from '@buzz/test-support';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { bytes, outcome, overwrite, splice, u32, u32le, zeros } from '../../test/files.ts';
import { clean } from '../clean/index.ts';

const { save, make } = videoFolder(scratchFolder(afterAll));

const SECRET = 'Ada-7f3a';
const TONE = '-f lavfi -i anoisesrc=d=1:r=48000:seed=1';
const SHORT_PAGES = '-page_duration 100000';
const TAGS = `-metadata artist=${SECRET} -metadata comment=${SECRET}`;

const made = new Map();
function sound(ext, options = '') {
  const recipe = `${TONE} ${TAGS} ${options}`.trim();
  if (!made.has(ext + recipe)) made.set(ext + recipe, make(ext, recipe));
  return made.get(ext + recipe);
}

/** Every frame's samples, with the rate and the speakers. */
const decoded = (file) =>
  String(runVideoTool('ffmpeg', `-i ${save(file, 'dat')} -map 0 -fflags +bitexact -f framecrc -`));

async function cleaned(file, options) {
  const result = await clean(file, options);
  const content = result.content ?? result.stripped;
  expect(content, result.refusal?.message).toBeDefined();
  return { ...result, bytes: Buffer.from(await content.read(0, content.size)) };
}

const id3 = (...frames) => {
  const body = bytes(
    ...frames.map(([id, text]) => bytes(id, u32(bytes(text).length), zeros(2), text)),
  );
  return bytes(
    'ID3\x03\0\0',
    [0, body.length >> 14, (body.length >> 7) & 127, body.length & 127],
    body,
  );
};
const APE_ITEM = bytes(u32le(8), u32le(0), `Artist\0${SECRET}`);
const TRAILERS = {
  ID3v1: bytes('TAG', zeros(30), SECRET, zeros(87)),
  APE: bytes(APE_ITEM, 'APETAGEX', ...[2000, APE_ITEM.length + 32, 1, 0, 0, 0].map(u32le)),
  "a vendor's note": bytes(`recorded by ${SECRET}`),
};

const EACH = [
  ['mp3', '', 'audio/mpeg'],
  ['opus', '', 'audio/ogg'],
  ['ogg', '', 'audio/ogg'],
  ['webm', '', 'audio/webm'],
  ['flac', '', 'audio/flac'],
  ['wav', '', 'audio/wav'],
];

describe.skipIf(!hasProgram('ffmpeg'))('sound', () => {
  test.each([
    ...EACH,
    ['mp3', '-ar 11025 -q:a 9 -write_id3v1 1', 'audio/mpeg'],
    ['opus', '-ac 6', 'audio/ogg'],
    ['webm', '-live 1', 'audio/webm'],
    ['flac', '-af pan=2.1|c0=c0|c1=c0|c2=c0 -sample_fmt s32', 'audio/flac'],
    ['flac', '-ac 2 -lpc_type fixed', 'audio/flac'],
    ['wav', '-c:a pcm_f32le -ac 6 -write_bext 1 -rf64 always', 'audio/wav'],
    ['wav', '-c:a pcm_mulaw -ar 8001', 'audio/wav'],
  ])('%s %s loses its tags, and keeps every sample', async (ext, options, mimeType) => {
    const original = sound(ext, options);
    expect(await outcome(original)).toMatch(/^metadata_forbidden/);
    const result = await cleaned(original);
    expect(result.file).toMatchObject({ kind: 'audio', mimeType, ext });
    expect(result.file.durationSecs).toBeCloseTo(1, 1);
    expect(result.found).toContainEqual({ kind: 'author', value: SECRET });
    expect(result.bytes.includes(SECRET) || result.bytes.includes('Lavf')).toBe(false);
    expect(decoded(result.bytes)).toBe(decoded(original));
    expect(await cleaned(result.bytes)).toMatchObject({ bytes: result.bytes, removed: [] });
  });

  describe.each(EACH)('%s', (ext) => {
    test.each(Object.entries(TRAILERS))(
      'is refused with %s at its end, which cleaning removes',
      async (_, trailer) => {
        const plain = (await cleaned(sound(ext))).bytes;
        expect(await outcome(bytes(plain, trailer))).toMatch(/^metadata_forbidden/);
        expect((await cleaned(bytes(plain, trailer))).bytes).toEqual(plain);
      },
    );

    test('is refused under buzz', async () => {
      expect((await clean(sound(ext), { policy: 'buzz' })).refusal.code).toBe('unsupported_audio');
    });

    test('keeps what is whole, wherever a recording was cut short', async () => {
      const original = sound(ext, { opus: SHORT_PAGES, ogg: SHORT_PAGES, webm: '-live 1' }[ext]);
      const share = fc.double({ min: 0.7, max: 1, noNaN: true });
      await fc.assert(
        fc.asyncProperty(share, async (kept) => {
          const result = await cleaned(original.subarray(0, original.length * kept));
          expect(result.file.durationSecs).toBeGreaterThan(0.3);
          expect(result.bytes.includes(SECRET)).toBe(false);
        }),
        { numRuns: 10 },
      );
    });
  });

  test.each(['mp3', 'flac', 'wav', 'opus'])('%s is found behind a long ID3 tag', async (ext) => {
    const plain = (await cleaned(sound(ext))).bytes;
    const tagged = bytes(id3(['TPE1', `\0${SECRET}`], ['APIC', zeros(100_000)]), plain);
    expect(await outcome(tagged)).toMatch(/^metadata_forbidden/);
    expect(await cleaned(tagged)).toMatchObject({
      bytes: plain,
      removed: ['author', 'cover_art', 'other'],
    });
  });

  test("iTunes' gapless numbers stay, in a tag that can hold nothing else", async () => {
    const numbers = ` 00000000 00000210 00000A70 000000000000BB80${' 00000000'.repeat(8)}`;
    const frames = sound('mp3', '-write_xing 0 -id3v2_version 0');
    const tag = id3(['TPE1', `\0${SECRET}`], ['COMM', `\0engiTunSMPB\0${numbers}`]);
    const result = await cleaned(bytes(tag, frames));
    expect(result.bytes).toEqual(bytes(id3(['COMM', `\0engiTunSMPB\0${numbers}`]), frames));
    for (let at = 10; at < result.bytes.length - frames.length; at++)
      expect(await outcome(overwrite(result.bytes, at, 'z'))).toMatch(/^metadata_forbidden/);
  });

  test("the spare bytes of an MP3's first frame are no hiding place", async () => {
    const plain = (await cleaned(sound('mp3'))).bytes;
    const marked = overwrite(plain, plain.indexOf('LAME') + 4, SECRET);
    expect(await outcome(marked)).toBe("metadata_forbidden MP3 encoder's header");
    expect((await cleaned(marked)).bytes).toEqual(plain);
  });

  test('an MP3 with a break after its first frame keeps its gapless numbers', async () => {
    const plain = (await cleaned(sound('mp3'))).bytes;
    const broken = splice(plain, plain.indexOf('\xff\xfb', 100, 'latin1'), 0, zeros(50));
    expect((await cleaned(bytes(id3(['TPE1', `\0${SECRET}`]), broken))).bytes).toEqual(plain);
  });

  test.each(['mp3', 'opus'])('%s files that were joined lose the tags of both', async (ext) => {
    const result = await cleaned(bytes(sound(ext), sound(ext)));
    expect(result.bytes.includes(SECRET)).toBe(false);
    expect(result.file.durationSecs).toBeGreaterThan(1.95);
  });

  test.each([0, 0xffff_ffff])(
    'a WAV whose length was left at %i keeps its sound',
    async (length) => {
      const plain = (await cleaned(sound('wav'))).bytes;
      expect((await cleaned(overwrite(plain, 40, u32le(length)))).bytes).toEqual(plain);
    },
  );

  test('an Ogg file with a break in it is refused, and not shortened', async () => {
    const original = sound('opus', SHORT_PAGES);
    const broken = splice(original, original.indexOf('OggS', original.length / 2), 0, 'noise');
    expect((await clean(broken)).refusal.code).toBe('malformed_file');
  });

  test.each([
    ['wav', `${TONE} -c:a adpcm_ima_wav`],
    ['webm', `${TONE} -c:a libvorbis`],
    ['mka', `${TONE} -c:a flac`],
    [
      'webm',
      `${TONE} -f lavfi -i testsrc2=32x32:d=1 -c:v libvpx -pix_fmt yuva420p -auto-alt-ref 0`,
    ],
    ['mkv', `${TONE} -f lavfi -i testsrc2=32x32:d=1 -c:v libx264 -c:a aac -aspect 2`],
  ])('%s from %s needs a codec, and is stripped before it leaves', async (ext, options) => {
    const original = make(
      ext,
      `${options} ${TAGS} -metadata:s title=${SECRET} -metadata location=+48+011/`,
    );
    const result = await cleaned(original);
    expect(result).toMatchObject({ status: 'needs_codec', refusal: { needs: 'ffmpeg' } });
    expect(result.removed.includes('location')).toBe(ext !== 'wav');
    expect(result.bytes.includes(SECRET) || result.bytes.includes('+48+011')).toBe(false);
    expect(decoded(result.bytes)).toBe(decoded(original));
  });
});
