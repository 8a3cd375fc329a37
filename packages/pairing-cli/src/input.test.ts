import { PassThrough } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { Input } from './input.ts';

const { signal } = new AbortController();

it.each([
  ['y\n', true],
  ['\uFEFF Yes \r\n', true],
  ['\ny\n', false],
  ['n\ny\n', false],
  ['yesterday\n', false],
  ['', false],
])('takes %j from a pipe as %s', async (text, isYes) => {
  expect(await new Input(new PassThrough().end(text)).isYes(signal)).toBe(isYes);
});

it('takes Enter as no from a pipe that stays open', async () => {
  const pipe = new PassThrough();
  const answer = new Input(pipe).isYes(signal);
  pipe.write('\n');
  expect(await answer).toBe(false);
});

it('does not take blank lines around a URI for the answer', async () => {
  const input = new Input(new PassThrough().end('\n uri \n\n \ny\n'));
  expect([await input.text(signal), await input.isYes(signal)]).toEqual(['uri', true]);
});

it('on a terminal, ignores a yes typed before the code was shown, and takes Enter as no', async () => {
  const keyboard = Object.assign(new PassThrough(), { isTTY: true });
  const input = new Input(keyboard);
  keyboard.write('y\n');
  await setImmediate();
  const answer = input.isYes(signal);
  keyboard.write('\ny\n');
  expect(await answer).toBe(false);
});

it('stops reading a line that never ends', async () => {
  const endless = new PassThrough();
  const line = new Input(endless).text(signal);
  endless.write('x'.repeat(70_000));
  expect(await line).toBeUndefined();
});
