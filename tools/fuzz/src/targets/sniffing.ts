import { fixture } from '@buzz/test-support';
import { bytes, overwritten, u16le, u32le } from '../bytes.ts';
import { mutateAnywhere } from '../mutate/bytes.ts';
import { repeatedly } from '../mutate/mutator.ts';
import { seed } from '../seeds.ts';
import { checkFile } from './media.ts';
import type { Target } from './target.ts';

const zeros = (length: number): Buffer => Buffer.alloc(length);

/** With one empty entry. */
function zip(name: string): Buffer {
  const entry = bytes('PK\x03\x04', zeros(22), u16le(name.length), zeros(2), name);
  const listed = bytes('PK\x01\x02', zeros(24), u16le(name.length), zeros(16), name);
  const place = [listed.length, entry.length].map(u32le);
  return bytes(entry, listed, 'PK\x05\x06', zeros(8), ...place, zeros(2));
}

const TEXTS = [
  '<?xml version="1.0"?><!DOCTYPE svg [<!-- c -->]><svg xmlns="x"></svg>',
  '<!-- c --><!doctype html><html></html>',
  '<script>1</script><!-- c -->',
  '#!/usr/bin/env node\n',
  'BMI,age\r\n20,30\r\n',
  'GIF89a ideas',
  '%PDF-1.7\n',
];

const SEEDS = [
  ...TEXTS.flatMap((text) => [bytes(text), Buffer.from(`\ufeff${text}`, 'utf16le')]),
  ...['AndroidManifest.xml', 'word/document.xml', 'mimetype'].map(zip),
  ...['\x7fELF', 'MZ', 'BM', 'ID3\x03', 'koly', '\x1a\x45\xdf\xa3', '\x1f\x8b\x08', 'OggS'].map(
    (opening) => bytes(opening, zeros(512 - opening.length)),
  ),
  overwritten(bytes('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1', zeros(640)), 592, u32le(0xc1084)),
  ...['untagged.mp3', 'picture.tif', 'sound-only.mp4', 'phone.heic'].map((name) =>
    fixture(`refused/${name}`).subarray(0, 800),
  ),
  ...['still.gif', 'lossy.webp'].map(seed),
];

export const sniffing: Target<Buffer> = {
  shares: 2,
  seeds: SEEDS,
  mutate(random, original) {
    const file = repeatedly(mutateAnywhere)(random, original);
    return random.oneIn(16) ? bytes(file, random.pick(SEEDS)) : file;
  },
  check: checkFile,
};
