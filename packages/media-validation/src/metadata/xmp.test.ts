import { expect, test } from 'vitest';
import { noteXmp } from './xmp.ts';

test('a property is found after any length of base64', () => {
  const missed = [];
  for (let length = 0; length < 5000; length += 1) {
    const packet = `<x:xmpmeta GDepth:Data="${'A'.repeat(length)}" photoshop:City="Oslo"/>`;
    const kinds = new Set();
    noteXmp(new TextEncoder().encode(packet), (kind) => kinds.add(kind));
    if (!kinds.has('depth_map') || !kinds.has('location') || kinds.size !== 3) missed.push(length);
  }
  expect(missed).toEqual([]);
});

test.each([
  ['<rdf:li><SerialNumber>1</SerialNumber></rdf:li>', ['serial_number']],
  ['xmlns:g="http://ns.apple.com/HDRGainMap/1.0/" g:Version="1"', ['gain_map']],
  ['<GDepth:Software>', ['software', 'depth_map']],
  ['<xmp:Rating>5</xmp:Rating>', []],
])('%s is noted as %j', (packet, expected) => {
  const kinds = new Set();
  noteXmp(new TextEncoder().encode(packet), (kind) => kinds.add(kind));
  expect(kinds).toEqual(new Set(['other', ...expected]));
});
