import { toByteSource } from '@buzz/media-validation';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Budget } from '../../limits.ts';
import { editXml } from './editor.ts';

const text = fc.constantFrom(
  '',
  'é > a',
  '&lt;drop/&gt;',
  '<!-- <drop> -->',
  '<![CDATA[</drop>]]>',
  '<?pi <drop>?>',
);
const attribute = fc.constantFrom(' a="/>"', `\n b = '"drop="'`, ' drop="1"');
const { node } = fc.letrec((tie) => ({
  node: fc.oneof(
    { depthSize: 'small' },
    text,
    fc.record({
      name: fc.constantFrom('keep', 'x:drop'),
      attributes: fc.uniqueArray(attribute),
      children: fc.array(tie('node'), { maxLength: 4 }),
    }),
  ),
}));

function written(tree, isKept) {
  if (typeof tree === 'string') return tree;
  if (!isKept(tree.name)) return '';
  const start = `<${tree.name}${tree.attributes.filter(isKept).join('')}`;
  const content = tree.children.map((child) => written(child, isKept)).join('');
  return tree.children.length === 0 ? `${start}/>` : `${start}>${content}</${tree.name}>`;
}

test('removing elements and attributes leaves every other byte', async () => {
  await fc.assert(
    fc.asyncProperty(node, async (tree) => {
      const source = toByteSource(Buffer.from(written(tree, () => true)));
      const edited = await editXml(
        source,
        { budget: new Budget(0) },
        {
          element: (element) =>
            (element.local === 'drop' ? element : element.attribute('drop'))?.remove(),
        },
      );
      const expected = written(tree, (name) => !/^(?:x:| )drop/.test(name));
      expect(Buffer.from(await edited.read(0, edited.size)).toString()).toBe(expected);
    }),
  );
});

async function editedBy(element, xml) {
  const edited = await editXml(
    toByteSource(Buffer.from(xml)),
    { budget: new Budget(0) },
    { element },
  );
  return Buffer.from(await edited.read(0, edited.size)).toString();
}
const withoutDrop = (xml) => editedBy((one) => one.attribute('drop')?.remove(), xml);

test('removing an attribute does not join what stood on either side', async () => {
  expect(await withoutDrop('<a drop="1"b="2"/>')).toBe('<a b="2"/>');
});

test.each(['<a" drop="><b c="1"/></a">', '< drop="1"/>'])('%s has no proper name', async (xml) => {
  await expect(withoutDrop(xml)).rejects.toThrow('not well formed');
});

test.each(['<b/>', '<!-- c -->'])('setting a text also replaces what follows %s', async (child) => {
  const element = (one) => void (one.text = '');
  expect(await editedBy(element, `<a>${child}Name</a>`)).toBe('<a></a>');
});

test.each([
  ['UTF-32', '\xff\xfe\0\0<\0\0\0a\0\0\0/\0\0\0>\0\0\0'],
  ['ASCII', '\xff\xfe<a drop="1"/>'],
])('%s behind the mark of UTF-16 is refused, and not turned into other text', async (_, xml) => {
  await expect(withoutDrop(Buffer.from(xml, 'latin1'))).rejects.toThrow('another encoding');
});

test('an attribute is added where the first one is removed', async () => {
  const element = (one) => {
    one.attribute('drop').remove();
    one.put('b', '2');
  };
  expect(await editedBy(element, '<a drop="1"/>')).toBe('<a b="2"/>');
});
