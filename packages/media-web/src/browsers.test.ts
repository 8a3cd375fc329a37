import { expect, test } from 'vitest';
import { tooNewInScript, tooNewInStyles } from '../scripts/too-new.ts';

test.each([
  ['URL.parse(a)', ['URL.parse']],
  ['class A{parse(){}};a.parse&&b.map(URL.parse)', ['URL.parse']],
  ['window.Promise.withResolvers()', ['Promise.withResolvers']],
  ['a.isSubsetOf(b)', ['.isSubsetOf']],
  ['new Float16Array(1)', ['Float16Array']],
  ['document.startViewTransition(a)', ['Document.startViewTransition']],
  ['typeof Uint8Array.fromHex=="function"?Uint8Array.fromHex(a):b(a)', []],
  ['a&&b.moveBefore&&c?b.moveBefore(c):d', []],
  ['JSON.parse(a).toSorted();new URL(b);navigator.clipboard.writeText(c)', []],
])('the linter finds in %s: %j', (code, features) => {
  expect([...tooNewInScript(code).keys()]).toEqual(features);
});

test('and it finds what is too new in a style sheet', () => {
  const css = 'a:has(b){color:light-dark(red,tan);field-sizing:content;inset:0}@scope (a){}';
  expect([...tooNewInStyles(css).keys()]).toEqual(['field-sizing', 'scope', 'light-dark']);
});
