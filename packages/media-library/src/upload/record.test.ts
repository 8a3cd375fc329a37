import { expect, test } from 'vitest';
import { recordedAddress } from './record.ts';

test.each([
  [
    { ip: ' 8.8.8.8 ', port: '443' },
    { ip: '8.8.8.8', port: 443 },
  ],
  [{ ip: '2A00:1450:0:0::200E' }, { ip: '2a00:1450::200e' }],
  [{ ip: '::ffff:8.8.8.8' }, { ip: '8.8.8.8' }],
  ...['0', '65536', '-1', '0x50', '80, 81', ''].map((port) => [
    { ip: '8.8.8.8', port },
    { ip: '8.8.8.8' },
  ]),
])('%j is recorded as %j', (claimed, recorded) => {
  expect(recordedAddress(claimed)).toStrictEqual(recorded);
});

const MALFORMED = [
  '',
  'unknown',
  '8.8.8.8, 1.1.1.1',
  '8.8.8.8:443',
  '8.8',
  '010.8.8.8',
  '2a00:1450::1%eth0',
];
const LOCAL = ['10.0.0.1', '172.16.0.1', '192.168.1.1', '127.0.0.1', '169.254.1.1', '100.64.0.1'];
const RESERVED = ['0.1.2.3', '224.0.0.1', '240.0.0.1', '198.18.0.1', '192.0.0.1', '203.0.113.7'];
const LOCAL_V6 = ['::', '::1', 'fe80::1', 'fd00::1', '::ffff:10.0.0.1'];
const RESERVED_V6 = ['::2', 'ff02::1', '2001:db8::1', '2002::1', '3fff::1'];

test.each([undefined, ...MALFORMED, ...LOCAL, ...RESERVED, ...LOCAL_V6, ...RESERVED_V6])(
  '%j records neither address nor port',
  (ip) => {
    expect(recordedAddress({ ip, port: '443' })).toStrictEqual({});
  },
);
