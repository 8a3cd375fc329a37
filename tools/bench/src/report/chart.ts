import { meetsTarget, ratioOf, type Result } from '../comparison.ts';
import { ratio } from './table.ts';

const [WIDTH, LABELS, ROW, TOP] = [1060, 570, 26, 52];
/** Pixels for the baseline's own speed. Longer bars are cut at the edge. */
const SCALE = 220;
const MAX_BAR = WIDTH - LABELS - 50;

/** Times are inverted, so that longer is better in every row. */
const asSpeed = ({ unit }: Result, value: number): number =>
  unit === 'per second' ? value : 1 / value;
const lengthOf = (speed: number): number => Math.round(Math.min(MAX_BAR, speed * SCALE));

function rowOf(result: Required<Result>, index: number): string {
  const y = TOP + index * ROW;
  const speed = asSpeed(result, ratioOf(result));
  const target = LABELS + lengthOf(asSpeed(result, result.target));
  return `<text x="${LABELS - 10}" y="${y + 13}" text-anchor="end">${result.work.replaceAll('`', '')}</text>
<rect x="${LABELS}" y="${y}" width="${lengthOf(speed)}" height="17" rx="3" fill="${meetsTarget(result) ? '#2f855a' : '#c05621'}"/>
<path d="M${target} ${y - 3}v23" stroke="#1a202c" stroke-width="2"/>
<text x="${WIDTH - 8}" y="${y + 13}" text-anchor="end">${ratio(speed)}×</text>`;
}

export function chartOf(all: readonly Result[]): string {
  const results = all.filter((result): result is Required<Result> => result.target !== undefined);
  const height = TOP + results.length * ROW + 8;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="system-ui, sans-serif" font-size="13" fill="#1a202c">
<rect width="100%" height="100%" fill="#fff"/>
<text x="8" y="20" font-weight="bold">Speed as a multiple of the baseline's. Longer is better, and the black mark is the target.</text>
<text x="${LABELS + SCALE}" y="${TOP - 10}" text-anchor="middle" fill="#4a5568">baseline</text>
${results.map(rowOf).join('\n')}
<path d="M${LABELS + SCALE} ${TOP - 6}V${height - 6}" stroke="#718096" stroke-dasharray="3 3"/>
</svg>
`;
}
