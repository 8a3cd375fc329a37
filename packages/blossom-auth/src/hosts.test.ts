import { expect, test } from 'vitest';
import { parseHost } from './index.ts';

test('a host with an umlaut is still read once the engine has optimised the call', () => {
  const names = Array.from({ length: 50_000 }, () => parseHost('bü.de')?.name);
  expect(new Set(names)).toEqual(new Set(['xn--b-eha.de']));
});
