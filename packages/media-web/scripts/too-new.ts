// Finds, in bundled code, what the oldest supported browsers lack, by MDN's compatibility data.
import { createRequire } from 'node:module';
import type { CompatData, Identifier } from '@mdn/browser-compat-data';
import { parse, type AnyNode } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { OLDEST_BROWSERS } from './browsers.ts';

const mdn = createRequire(import.meta.url)('@mdn/browser-compat-data') as CompatData;

const GLOBAL_OBJECTS = new Set(['window', 'self', 'globalThis']);
const INTERFACE_OF = new Map([
  ['navigator', 'Navigator'],
  ['document', 'Document'],
  ['crypto', 'Crypto'],
]);

/** Undefined where MDN has no such entry. A prefix or a flag is no support. */
function isSupported(feature: Identifier | undefined): boolean | undefined {
  const support = feature?.__compat?.support;
  if (!support) return undefined;
  return Object.entries(OLDEST_BROWSERS).every(([browser, oldest]) =>
    [support[browser as keyof typeof OLDEST_BROWSERS] ?? []]
      .flat()
      .some(
        ({ version_added: added, flags, prefix, alternative_name: alias }) =>
          added && !flags && !prefix && !alias && parseFloat(added.replace('≤', '')) <= oldest,
      ),
  );
}

const childrenOf = (parent: Identifier | undefined): Map<string, Identifier> =>
  new Map(
    Object.entries(parent ?? {}).filter(([name]) => name !== '__compat') as [string, Identifier][],
  );

const globals = new Map([
  ...childrenOf(mdn.api['Window']),
  ...childrenOf(mdn.api),
  ...childrenOf(mdn.javascript['builtins']),
]);

/** A call does not say what it is made on, so its name counts only if no old interface has it too. */
const newMethods = (() => {
  const members = [...globals.values(), ...childrenOf(mdn.webassembly['api']).values()]
    .filter((owner) => isSupported(owner))
    .flatMap((owner) => [...childrenOf(owner)]);
  const old = new Set(members.filter(([, member]) => isSupported(member)).map(([name]) => name));
  return new Set(members.map(([name]) => name).filter((name) => !old.has(name)));
})();

/** The last name in an expression, such as `crypto` in `window.crypto`. */
function nameOf(node: AnyNode): string {
  if (node.type === 'MemberExpression') return node.computed ? '' : nameOf(node.property);
  return node.type === 'Identifier' ? node.name : '';
}

/** Such as `Iterator`, `URL.parse`, or `.union` where the owner is not known. */
function tooNewAt(node: AnyNode): string | undefined {
  if (node.type === 'ChainExpression') return tooNewAt(node.expression);
  if (node.type === 'MemberExpression' && node.computed) return tooNewAt(node.property);
  const name = nameOf(node);
  if (node.type !== 'MemberExpression' || GLOBAL_OBJECTS.has(nameOf(node.object)))
    return isSupported(globals.get(name)) === false ? name : undefined;
  const owner = INTERFACE_OF.get(nameOf(node.object)) ?? nameOf(node.object);
  const members = childrenOf(globals.get(owner));
  const isOld = isSupported(members.get(`${name}_static`) ?? members.get(name));
  if (isOld === undefined) return newMethods.has(name) ? `.${name}` : undefined;
  return isOld ? undefined : `${owner}.${name}`;
}

/** The expressions that a node tests or sets, and so does not count on. */
function testedBy(node: AnyNode): AnyNode[] {
  switch (node.type) {
    case 'UnaryExpression':
      return [node.argument];
    case 'LogicalExpression':
      return node.left.type === 'LogicalExpression' ? [node.left.right] : [node.left];
    case 'AssignmentExpression':
      return [node.left];
    case 'ConditionalExpression':
    case 'IfStatement':
      return node.test.type === 'LogicalExpression' ? [node.test.right] : [node.test];
    case 'BinaryExpression': {
      const { operator, left, right } = node;
      if (operator !== 'in' || left.type !== 'Literal') return [];
      const property = { ...left, type: 'Identifier', name: String(left.value) } as const;
      return [
        {
          ...node,
          type: 'MemberExpression',
          object: right,
          property,
          computed: false,
          optional: false,
        },
      ];
    }
    case 'CallExpression':
      return node.optional ? [node.callee] : [];
    default:
      return [];
  }
}

/** Each too-new feature that a minified script uses without testing for it, and where. */
export function tooNewInScript(code: string): Map<string, string> {
  const [used, excused] = [new Map<string, string>(), new Set<string | undefined>()];
  fullAncestor(parse(code, { ecmaVersion: 'latest', sourceType: 'module' }), (node, _, path) => {
    for (const tested of testedBy(node)) excused.add(tooNewAt(tested));
    // The code's own method, which only shares a name with a new one.
    if (node.type === 'MethodDefinition' || node.type === 'Property')
      excused.add(`.${nameOf(node.key)}`);
    const [feature, parent] = [tooNewAt(node), path.at(-2)];
    const isCalled = parent?.type === 'CallExpression' && parent.callee === node;
    if (feature && (isCalled || !feature.startsWith('.')))
      used.set(feature, code.slice(Math.max(0, node.start - 40), node.end + 40));
  });
  return new Map([...used].filter(([feature]) => !excused.has(feature)));
}

const cssTypes = childrenOf(mdn.css['types']);
const STYLE_FEATURES: [RegExp, Map<string, Identifier>][] = [
  [/(?<=[{;])[a-z-]+(?=:)/g, childrenOf(mdn.css['properties'])],
  [/(?<=:)[a-z][a-z-]+(?=[^;}]*\{)/g, childrenOf(mdn.css['selectors'])],
  [/(?<=@)[a-z-]+/g, childrenOf(mdn.css['at-rules'])],
  [/[a-z-]+(?=\()/g, new Map([...childrenOf(cssTypes.get('color')), ...cssTypes])],
];

/** The same for a minified style sheet's properties, selectors, at-rules and functions. */
export function tooNewInStyles(css: string): Map<string, string> {
  return new Map(
    STYLE_FEATURES.flatMap(([pattern, features]) =>
      [...css.matchAll(pattern)]
        .filter(([name]) => isSupported(features.get(name)) === false)
        .map(({ 0: name, index }) => [name, css.slice(index, index + 60)] as const),
    ),
  );
}
