// H.264 and HEVC both divide a frame into units (NAL units), each behind its length. Parameter sets
// are the units that set up the decoder, and a sample entry holds them in a record.

import type { Dimensions } from '../../../verdict.ts';

export type UnitRole =
  | 'slice'
  /** Delimiters, and the headers of further layers. */
  | 'structure'
  | 'video_set'
  | 'sequence_set'
  | 'picture_set'
  /** Messages beside the picture, such as light levels or the encoder's name. */
  | 'sei'
  | 'filler'
  | 'other';

export interface SampleFormat {
  /** 1 is 4:2:0. */
  chroma: number;
  extraLumaBits: number;
  extraChromaBits: number;
}

/** What is needed of a sequence parameter set. */
export interface Sequence extends Dimensions {
  id: number;
  /** Of H.264, only the High profiles state it. */
  format: SampleFormat | undefined;
  /** Where an H.264 picture timing message has its picture structure, if it has one. */
  structureAtBit?: number | undefined;
}

export interface ParameterRecord {
  /** Of the length before each unit of a sample. */
  lengthBytes: number;
  units: Uint8Array[];
  /** Where the list of units ends. */
  end: number;
}

export interface UnitCodec {
  name: string;
  /** The sample entry that a clean file has, and the box of its record. */
  entryType: string;
  recordType: string;
  /** Every sample entry that holds the codec. */
  entryTypes: RegExp;
  headerBytes: number;
  /** The most bits for a colour, beyond eight, that phones and browsers decode. */
  playableExtraBits: number;
  roleOf(unit: Uint8Array): UnitRole;
  /** Layers above 0 hold transparency, or the picture for a second eye. */
  layerOf(unit: Uint8Array): number;
  readRecord(record: Uint8Array): ParameterRecord;
  readSequence(unit: Uint8Array): Sequence;
}

export const isParameterSet = (role: UnitRole): boolean => role.endsWith('_set');

/** The sequence parameter sets of the picture itself. */
export const sequencesIn = (codec: UnitCodec, record: Uint8Array): Sequence[] =>
  codec
    .readRecord(record)
    .units.filter((unit) => codec.roleOf(unit) === 'sequence_set' && codec.layerOf(unit) === 0)
    .map((unit) => codec.readSequence(unit));
