import { parse, type AnyNode, type Node } from 'acorn';
import { full } from 'acorn-walk';
import MagicString from 'magic-string';
import { u32be } from '../bytes.ts';

/** One file of a parser. */
export interface Instrumented {
  code: string;
  /** Where each of its branches starts. */
  lines: number[];
  /** The names, signatures and numbers that its code spells out, with one character for each byte. */
  words: string[];
}

const MAX_WORD_LENGTH = 80;
const PROSE = /\b(?:the|is|has|a|an|of|and) /i;

function wordsOf(value: unknown): string[] {
  if (value instanceof RegExp) return value.source.replace(/\\./g, ' ').match(/[\w:-]{2,}/g) ?? [];
  if (typeof value === 'string') {
    if (PROSE.test(value)) return [];
    return [value, ...value.split(/\s+/)].filter((word) => word && word.length <= MAX_WORD_LENGTH);
  }
  if (typeof value !== 'number' || !Number.isInteger(value) || value < 2) return [];
  const digits = u32be(value).slice(value < 2 ** 8 ? 3 : value < 2 ** 16 ? 2 : 0);
  return [digits, digits.toReversed()].map((order) => String.fromCharCode(...order));
}

/** Puts a counter in each function, loop and arm of a choice. `counters` is the path of their module. */
export function instrument(source: string, firstBranch: number, counters: string): Instrumented {
  const code = new MagicString(source);
  const lines: number[] = [];
  const words = new Set<string>();

  function counter(at: Node): string {
    const branch = firstBranch + lines.push(at.loc?.start.line ?? 0) - 1;
    return `(__counts[${branch}]++ || __touch(${branch}))`;
  }
  const inExpression = (node: Node): unknown =>
    code.prependRight(node.start, `(${counter(node)}, `).appendLeft(node.end, ')');
  const inStatement = (node: Node): unknown =>
    code.prependRight(node.start, `{${counter(node)};`).appendLeft(node.end, '}');

  // Children come before their parents, so the wrappers nest.
  function visit(node: AnyNode): void {
    if (node.type === 'IfStatement') {
      inStatement(node.consequent);
      if (node.alternate) inStatement(node.alternate);
      else code.appendLeft(node.end, ` else ${counter(node)};`);
    } else if (node.type === 'ConditionalExpression') {
      [node.consequent, node.alternate].forEach(inExpression);
    } else if (node.type === 'LogicalExpression') {
      inExpression(node.right);
    } else if (node.type === 'SwitchCase' && node.consequent[0]) {
      code.prependRight(node.consequent[0].start, `${counter(node)};`);
    } else if (/^(?:For|While|DoWhile|Catch)|Function/.test(node.type) && 'body' in node) {
      const body = node.body as AnyNode;
      (body.type.endsWith('Statement') ? inStatement : inExpression)(body);
    } else if (node.type === 'Literal' && !String(node.value).endsWith('.js')) {
      wordsOf(node.value).forEach((word) => words.add(word));
    } else if (node.type === 'TemplateElement') {
      wordsOf(node.value.cooked).forEach((word) => words.add(word));
    } else if (node.type === 'Property' && node.key.type === 'Identifier' && !node.shorthand) {
      words.add(node.key.name);
    } else if (node.type === 'Property' && node.key.type === 'Literal') {
      visit(node.key);
    }
  }
  full(parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true }), visit);

  code.prepend(`import { counts as __counts, touch as __touch } from ${JSON.stringify(counters)};`);
  return { code: code.toString(), lines, words: [...words] };
}
