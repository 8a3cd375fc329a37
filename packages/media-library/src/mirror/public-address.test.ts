import fc from 'fast-check';
import { BlockList } from 'node:net';
import { expect, test } from 'vitest';
import { publicAddress } from './public-address.ts';

/** RFC 6890's blocks that are not globally reachable, and multicast. */
const NOT_GLOBAL = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12
  192.0.0.0/24 192.0.2.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3`
  .split(/\s+/)
  .map((block) => block.split('/'));

const toNumber = (text) => Buffer.from(text.split('.').map(Number)).readUInt32BE();
const dotted = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255).join('.');
const groups = (number) => `${(number >>> 16).toString(16)}:${(number & 0xffff).toString(16)}`;

test('no address of a special block is public, however IPv6 wraps it', () => {
  fc.assert(
    fc.property(fc.constantFrom(...NOT_GLOBAL), fc.nat(), ([start, bits], offset) => {
      const number = toNumber(start) + (offset % 2 ** (32 - Number(bits)));
      const forms = [
        ...['', '::', '::ffff:', '::ffff:0:', '64:ff9b::', '64:ff9b:1::'].flatMap((prefix) => [
          prefix + dotted(number),
          prefix + groups(number),
        ]),
        `2002:${groups(number)}::1`,
        `2001:0:b16:212c::${groups(~number)}`,
      ];
      expect(forms.filter((form) => publicAddress(form))).toEqual([]);
    }),
    { numRuns: 200 },
  );
});

test('the neighbours of those blocks are public', () => {
  const special = new BlockList();
  for (const [start, bits] of NOT_GLOBAL) special.addSubnet(start, Number(bits));
  const neighbours = NOT_GLOBAL.flatMap(([start, bits]) => [
    dotted(toNumber(start) - 1),
    dotted(toNumber(start) + 2 ** (32 - Number(bits))),
  ]).filter((address) => !special.check(address));
  expect(neighbours).toHaveLength(2 * NOT_GLOBAL.length - 2);
  expect(neighbours.map(publicAddress)).toEqual(neighbours);
});

test.each([
  ['2A0F:1234:0::1', '2a0f:1234::1'],
  ['::ffff:11.22.33.44', '11.22.33.44'],
  ['64:ff9b::11.22.33.44', '64:ff9b::b16:212c'],
  ['168.63.129.16', undefined],
  ['2a0f:1234::1%eth0', undefined],
  ['11.22', undefined],
])('%s is %s', (text, canonical) => {
  expect(publicAddress(text)).toBe(canonical);
});
