import { meetsTarget, ratioOf, type Result } from '../comparison.ts';

export const figure = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });
export const ratio = (value: number): string => value.toFixed(value < 10 ? 2 : 0);

export const HEADER = [
  '| Work | Baseline | Ours | Its | Ratio | Rounds | Target |',
  `|${' --- |'.repeat(7)}`,
].join('\n');

export function rowOf(result: Result): string {
  const { work, baseline, unit, ours, theirs, spread, target } = result;
  const amount = (value: number): string =>
    figure(value) + (unit === 'per second' ? '/s' : ` ${unit}`);
  const goal = `${unit === 'per second' ? '≥' : '≤'} ${target}${meetsTarget(result) ? '' : ', **missed**'}`;
  const cells = [
    work,
    baseline,
    amount(ours),
    amount(theirs),
    `**${ratio(ratioOf(result))}**`,
    spread.map(ratio).join('–'),
    target === undefined ? '' : goal,
  ];
  return `| ${cells.join(' | ')} |`;
}
