import { expect, it } from 'vitest';
import { isRelayUrl } from './index.ts';

it('still takes a host with an umlaut once the engine has optimised the check', () => {
  const answers = Array.from({ length: 50_000 }, () => isRelayUrl('wss://bü.de'));
  expect(answers.indexOf(false)).toBe(-1);
});
