import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { hasProgram, scratchFolder } from '@buzz/test-support';
import sharp, { type Sharp } from 'sharp';
import { describe, expect, it, onTestFinished } from 'vitest';
import { renderSvg, renderTerminal } from './index.ts';

const uri = `nostrpair://${'19'.repeat(32)}?secret=${'a1'.repeat(32)}&relay=wss%3A%2F%2Frelay.example.com%2Fpair&v=1`;
const longestUri = `${uri}&pad=`.padEnd(2048, 'x');

const BLACK = 0;
const WHITE = 255;
const PALETTE: Record<string, number> = { 16: BLACK, 231: WHITE };

/** What a terminal with these default colours shows, at two pixels to a character. */
function screen(text: string, theme: { ink: number; paper: number }) {
  let { ink, paper } = theme;
  return text.split('\n').flatMap((line) => {
    const upper: number[] = [];
    const lower: number[] = [];
    for (const [index, run] of line.split('\u001B[').entries()) {
      const [colours, cells] = index === 0 ? ['0', run] : run.split('m');
      ink = PALETTE[/38;5;(\d+)/.exec(colours)?.[1] ?? ''] ?? theme.ink;
      paper = PALETTE[/48;5;(\d+)/.exec(colours)?.[1] ?? ''] ?? theme.paper;
      for (const cell of cells) {
        upper.push('█▀'.includes(cell) ? ink : paper);
        lower.push('█▄'.includes(cell) ? ink : paper);
      }
    }
    return [upper, lower];
  });
}

async function scan(image: Sharp, background: string) {
  const path = join(scratchFolder(onTestFinished), 'code.png');
  await image
    .flatten({ background })
    .extend({ top: 30, bottom: 30, left: 30, right: 30, background })
    .toFile(path);
  return execFileSync('zbarimg', ['--quiet', '--raw', '--nodbus', path], { encoding: 'utf8' });
}

describe.skipIf(!hasProgram('zbarimg')).each([
  ['a usual URI', uri],
  ['the longest URI', longestUri],
])('zbarimg reads %s', (_, text) => {
  it.each([
    ['black', { ink: WHITE, paper: BLACK }],
    ['white', { ink: BLACK, paper: WHITE }],
  ])('from a %s terminal', async (background, theme) => {
    const rows = screen(renderTerminal(text), theme);
    const raw = { width: rows[0].length, height: rows.length, channels: 1 } as const;
    const image = sharp(Uint8Array.from(rows.flat()), { raw });
    expect(await scan(image.resize({ width: raw.width * 4, kernel: 'nearest' }), background)).toBe(
      `${text}\n`,
    );
  });

  it.each(['black', 'white'])('from the SVG on a %s page', async (background) => {
    const image = sharp(Buffer.from(renderSvg(text)), { density: 72 * 4 });
    expect(await scan(image, background)).toBe(`${text}\n`);
  });
});

it('leaves four light modules on every side, and fits 80 columns', () => {
  const rows = screen(renderTerminal(uri), { ink: WHITE, paper: BLACK });
  const sides = rows.flatMap((row) => [...row.slice(0, 4), ...row.slice(-4)]);
  const ends = [...rows.slice(0, 4), ...rows.slice(-4)].flat();
  expect(new Set([...sides, ...ends])).toEqual(new Set([WHITE]));
  expect(rows[4][4]).toBe(BLACK);
  expect(rows[0].length).toBeLessThanOrEqual(80);
});
