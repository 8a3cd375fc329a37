import { u16be, u8 } from '../../../../bytes.ts';
import { expectedLength } from '../../allowlist.ts';
import { NAL } from '../../codecs.ts';
import { openBox, requireBox, VIDEO_ENTRY_BYTES, type Box } from '../../reader.ts';
import { codedSizeOf } from '../../tracks.ts';
import { malformed, Unreadable } from '../../../../refusal.ts';
import { asU16be } from '../../../../join.ts';
import type { NoteRemoval } from '../../../../clean/removed.ts';
import { latin1, noteClues } from '../survey/clues.ts';
import { box, words, zeros } from '../write/boxes.ts';
import { Bits, unescape } from '../../h264/bits.ts';
import { readSequence, type Sequence } from '../../h264/sequence.ts';

export const RENDERING_BOXES = ['colr', 'pasp', 'clap', 'fiel', 'chrm', 'clli', 'mdcv', 'amve'];
const DOTS_PER_INCH = 72 << 16;

export const unitType = (unit: Uint8Array): number => u8(unit, 0) & 0x1f;

/** Some writers put several units under one length, with the start codes of a raw stream between. */
export function splitAtStartCodes(bytes: Uint8Array): Uint8Array[] {
  const units: Uint8Array[] = [];
  let start = 0;
  for (let at = bytes.indexOf(1, 2); at >= 0; at = bytes.indexOf(1, at + 1)) {
    if (bytes[at - 1] !== 0 || bytes[at - 2] !== 0) continue;
    const unit = bytes.subarray(start, at);
    units.push(unit.subarray(0, unit.findLastIndex((byte) => byte !== 0) + 1));
    start = at + 1;
  }
  return [...units, bytes.subarray(start)];
}

const isSame = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, at) => byte === b[at]);

/** An H.264 sample entry, and the parameter sets that are in force for its samples. */
export class AvcEntry {
  readonly original: Box;
  /** Of the length before each unit of a sample. */
  readonly lengthBytes: number;
  /** The latest sequence parameter set. */
  sequence: Sequence | undefined;
  readonly #sequences = new Map<number, Uint8Array>();
  readonly #pictures = new Map<number, Uint8Array>();
  /** The entry leaves its parameter sets to the samples, so theirs decide its size too. */
  readonly isInBand: boolean;

  constructor(entry: Box, note: NoteRemoval) {
    this.original = openBox(entry, VIDEO_ENTRY_BYTES);
    const record = requireBox(this.original, 'avcC').fields;
    this.lengthBytes = (u8(record, 4) & 3) + 1;
    let at = 5;
    for (const countMask of [0x1f, 0xff]) {
      const count = u8(record, at) & countMask;
      at += 1;
      for (let left = count; left > 0; left -= 1) {
        const end = at + 2 + u16be(record, at);
        for (const unit of splitAtStartCodes(record.subarray(at + 2, end))) {
          if ([NAL.sequence, NAL.picture].includes(unitType(unit))) this.add(unit);
          else if (unit.length > 0) noteClues(latin1(unit), note);
        }
        at = end;
      }
    }
    if (record.length > at + 4) noteClues(latin1(record.subarray(at)), note);
    this.isInBand = entry.type === 'avc3' || this.#sequences.size === 0;
  }

  /** Takes a parameter set, and says whether samples from now on need a new entry. */
  add(unit: Uint8Array): boolean {
    const isSequence = unitType(unit) === NAL.sequence;
    const sets = isSequence ? this.#sequences : this.#pictures;
    const id = new Bits(unescape(unit.subarray(isSequence ? 4 : 1, 12))).code();
    const known = sets.get(id);
    if (known && isSame(known, unit)) return false;
    // The record has five bits to count sequences, and eight for pictures.
    if (known || sets.size < (isSequence ? 0x1f : 0xff)) sets.set(id, Uint8Array.from(unit));
    if (isSequence) this.sequence = readSequence(unit);
    // Some encoders change a picture parameter set with every frame. It stays in the samples.
    return isSequence || (sets.size === 1 && !known);
  }

  write(): Uint8Array {
    const [first] = this.#sequences.values();
    if (!first || !this.sequence) {
      throw new Unreadable(malformed(this.original, 'has no H.264 parameter sets'));
    }
    const { width, height } = this.isInBand ? this.sequence : codedSizeOf(this.original);
    const format = readSequence(first).format;
    const list = (sets: Map<number, Uint8Array>): (Uint8Array | number[])[] =>
      [...sets.values()].flatMap((unit) => [asU16be(unit.length), unit]);
    const record = box(
      'avcC',
      [1, u8(first, 1), u8(first, 2), u8(first, 3), 0xfc | (this.lengthBytes - 1)],
      [0xe0 | this.#sequences.size],
      ...list(this.#sequences),
      [this.#pictures.size],
      ...list(this.#pictures),
      format
        ? [0xfc | format.chroma, 0xf8 | format.extraLumaBits, 0xf8 | format.extraChromaBits, 0]
        : [],
    );
    return box(
      'avc1',
      words([0, 1, 0, 0, 0, 0]),
      asU16be(width),
      asU16be(height),
      words([DOTS_PER_INCH, DOTS_PER_INCH, 0]),
      asU16be(1),
      zeros(32),
      [0, 24, 0xff, 0xff],
      record,
      ...RENDERING_BOXES.flatMap((type) => this.#renderingBox(type)),
    );
  }

  #renderingBox(type: string): Uint8Array[] {
    // A colour profile may come before the box that gives the same colours as numbers.
    const found = this.original.children.find(
      (child) => child.type === type && child.fields.length >= (expectedLength(child) ?? Infinity),
    );
    return found ? [box(type, found.fields.subarray(0, expectedLength(found)))] : [];
  }
}
