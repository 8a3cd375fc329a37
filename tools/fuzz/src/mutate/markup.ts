import type { Random } from '../random.ts';
import { repeatedly, type Mutator } from './mutator.ts';
import { mutateText } from './text.ts';

const WORDS = [
  ...'<a> </a> <a/> <!-- --> <![CDATA[ ]]> <? &amp; &#x0; ../ data:,'.split(' '),
  ' author="B"',
  ' xmlns="a"',
  ' r:id="state"',
  'C:\\Users\\',
  '<sheetData>',
  '</sheetData>',
];
const VALUES = ['', '1', 'true', 'SECRET', 'C:\\Users\\a\\b.c', 'file:///home/a/b', '../a', '#a'];
const OPENING = /<([\w:.-]+)[^<>]*?(\/?)>/g;

const nameFor = (random: Random): string => random.hint().replace(/[^\w:.-]/g, '') || 'a';
const valueFor = (random: Random): string =>
  random.oneIn(2) ? random.pick(VALUES) : random.hint().replace(/["<]/g, '');

/** Drops, repeats, renames or adds to one element, and mostly leaves the XML well formed. */
function mutateElement(random: Random, xml: string): string {
  OPENING.lastIndex = random.oneIn(16) ? 0 : random.below(xml.length);
  const found = OPENING.exec(xml);
  if (!found) return mutateText(random, xml, WORDS);
  const { 0: tag, 1: name = '', 2: isEmpty, index: start } = found;
  const closing = `</${name}>`;
  const contentEnd = isEmpty ? start + tag.length : xml.indexOf(closing, start);
  if (contentEnd === -1) return mutateText(random, xml, WORDS);
  const end = contentEnd + (isEmpty ? 0 : closing.length);

  const attributes = tag.slice(1 + name.length, isEmpty ? -2 : -1);
  const content = xml.slice(start + tag.length, contentEnd);
  const prefix = name.slice(0, name.indexOf(':') + 1);
  const attribute = (): string =>
    ` ${random.pick(['', prefix])}${nameFor(random)}="${valueFor(random)}"`;
  const element = (called: string, fields: string, inside: string): string =>
    inside ? `<${called}${fields}>${inside}</${called}>` : `<${called}${fields}/>`;
  const someAttributes = (change: (whole: string, opening: string) => string): string =>
    attributes.replace(/(\s[\w:.-]+=)"[^"]*"/g, (whole, opening: string) =>
      random.oneIn(2) ? whole : change(whole, opening),
    );
  const replacement = random.pick([
    () => '',
    () => content,
    () => xml.slice(start, end).repeat(2),
    () => element(prefix + nameFor(random), attributes, content),
    () => element(prefix + nameFor(random), '', xml.slice(start, end)),
    () => element(name, attributes + attribute(), content),
    () =>
      element(
        name,
        someAttributes(() => ''),
        content,
      ),
    () =>
      element(
        name,
        someAttributes((_, opening) => `${opening}"${valueFor(random)}"`),
        content,
      ),
    () => element(name, attributes, valueFor(random)),
    () => element(name, attributes, element(prefix + nameFor(random), attribute(), '') + content),
  ])();
  return xml.slice(0, start) + replacement + xml.slice(end);
}

const mutateXml = repeatedly<string>((random, xml) =>
  random.oneIn(3) ? mutateText(random, xml, WORDS) : mutateElement(random, xml),
);

export const mutateMarkup: Mutator<Buffer> = (random, xml) =>
  Buffer.from(mutateXml(random, xml.toString('latin1')), 'latin1');
