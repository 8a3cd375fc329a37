import { expect, it } from 'vitest';
import { readSettings } from './settings.ts';

it('binds loopback with room for an office when nothing is set', () => {
  expect(readSettings({ BUZZ_PAIR_RELAY_MAX_CONNECTIONS: '' })).toEqual({
    host: '127.0.0.1',
    port: 5000,
    limits: {
      maxConnections: 8192,
      connectionSecs: 120,
      maxFrameBytes: 4096,
      eventsPerConnection: 10,
      maxRememberedEvents: 50_000,
    },
  });
});

it("can be given the limits of Block's relay", () => {
  const { limits } = readSettings({
    BUZZ_PAIR_RELAY_MAX_CONNECTIONS: '128',
    BUZZ_PAIR_RELAY_EVENTS_PER_CONNECTION: '6',
    BUZZ_PAIR_RELAY_MAX_REMEMBERED_EVENTS: '1024',
  });
  expect(limits).toMatchObject({
    maxConnections: 128,
    eventsPerConnection: 6,
    maxRememberedEvents: 1024,
  });
});

it.each([
  ['0.0.0.0:80', '0.0.0.0', 80],
  ['[::1]:0', '::1', 0],
  [' localhost:5001\r', 'localhost', 5001],
])('reads the address %j', (value, host, port) => {
  expect(readSettings({ BUZZ_PAIR_RELAY_BIND_ADDR: value })).toMatchObject({ host, port });
});

it.each([
  ['BIND_ADDR', '5000'],
  ['BIND_ADDR', '127.0.0.1'],
  ['BIND_ADDR', '127.0.0.1:65536'],
  ['BIND_ADDR', 'ws://127.0.0.1:5000'],
  ['MAX_CONNECTIONS', '0'],
  ['MAX_CONNECTIONS', '1e3'],
  ['CONNECTION_SECS', '2m'],
  ['MAX_FRAME_BYTES', '100'],
])('refuses %s=%s with the name, the value and the fix', (suffix, value) => {
  const name = `BUZZ_PAIR_RELAY_${suffix}`;
  expect(() => readSettings({ [name]: value })).toThrow(`${name} is "${value}". Set it to a `);
});
