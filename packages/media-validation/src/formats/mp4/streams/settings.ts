// The boxes of a sample entry that set up a decoder, for codecs whose frames are only copied.

import { openBox, type Box } from '../../../containers/iso/reader.ts';
import { box, zeros } from '../../../containers/iso/writer.ts';
import { join, type Part } from '../../../join.ts';
import { readAudioConfig, type AudioConfig } from '../codecs/sound.ts';

/** By custom, a configuration record's name ends in a capital C, as in av1C, vpcC and pcmC. */
const COPIED =
  /^(?:[a-z][a-z\d]{2}C|glbl|gama|SmDm|CoLL|ACLR|APRG|ARES|ADHR|SMI |auxi|ccst|chan|chnl|srat|dac[34]|dec3|ddts|dmlp|dapa|dvc1|dOps|alac|frma|enda|QDCA|QDCP|ms\0.|\0{4})$/s;
/** These start with their vendor's code. */
const WITH_VENDOR = /^d(?:263|amr|evc|qcp)$/;
/** A version, and FLAC's STREAMINFO block with its header. The blocks after it hold tags. */
const FLAC_SETTINGS = { blockAt: 4, bytes: 42, lastBlock: 0x80 };

const MAX_SETTINGS = 32;

/** ISO 14496-1: a tag, then a length in bytes of seven bits. */
function descriptor(tag: number, ...parts: Part[]): Uint8Array {
  const body = join(parts);
  const groups =
    body.length < 0x80 ? [] : [21, 14, 7].map((shift) => 0x80 | (body.length >> shift));
  return join([[tag, ...groups, body.length & 0x7f], body]);
}

/** An esds box. */
export function writeDescriptors({ stream, settings }: AudioConfig): Uint8Array {
  const decoder = descriptor(4, stream, settings.length > 0 ? descriptor(5, settings) : []);
  return box('esds', zeros(4), descriptor(3, zeros(3), decoder, descriptor(6, [2])));
}

export const isSettingsBox = (type: string): boolean =>
  COPIED.test(type) || WITH_VENDOR.test(type) || ['esds', 'dfLa', 'wave'].includes(type);

function rewrite(child: Box, parent: Box): Uint8Array[] {
  const { type, fields } = child;
  if (type === 'esds') return [writeDescriptors(readAudioConfig(fields))];
  if (type === 'wave' && parent.type !== 'wave') return [box(type, ...settingsOf(openBox(child)))];
  if (type === 'dfLa') {
    const { blockAt, bytes, lastBlock } = FLAC_SETTINGS;
    return [box(type, zeros(blockAt), [lastBlock], fields.subarray(blockAt + 1, bytes))];
  }
  if (WITH_VENDOR.test(type)) return [box(type, zeros(4), fields.subarray(4))];
  return COPIED.test(type) ? [box(type, fields)] : [];
}

/** The first of each type, of an entry that has been opened. */
export function settingsOf(entry: Box): Uint8Array[] {
  const firsts = new Map([...entry.children].reverse().map((child) => [child.type, child]));
  return entry.children
    .filter((child) => firsts.get(child.type) === child)
    .slice(0, MAX_SETTINGS)
    .flatMap((child) => rewrite(child, entry));
}
