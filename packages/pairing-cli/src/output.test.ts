import fc from 'fast-check';
import { expect, it } from 'vitest';
import { printable } from './output.ts';

it('leaves ordinary text alone', () => {
  const text = 'naïve\t日本語 👩‍💻\nשלום';
  expect(printable(text)).toBe(text);
});

it('spells out controls in a way that JSON reads back', () => {
  const controls = ['\0', '\b', '\r', '\u001B', '\u007F', '\u0085', '\u009B', '\u202E', '\u2066'];
  const unit = fc.oneof(fc.constantFrom(...controls, '\\', '"'), fc.string({ unit: 'binary' }));
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(controls.filter((control) => printable(text).includes(control))).toEqual([]);
      expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text);
    }),
  );
});
