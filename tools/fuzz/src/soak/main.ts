import { Command } from 'commander';
import { wholeNumber } from '../arguments.ts';
import { startServer } from '../server/watched-server.ts';
import { ALLOWED_RISE, floorsOf, type Figure } from './flatness.ts';
import { soak } from './soak.ts';

const { seconds } = new Command('npm run soak --')
  .description(
    'Puts a server of its own under mixed load, and fails if anything leaks. Linux only.',
  )
  .option('--seconds <number>', 'how long the load lasts', wholeNumber, 600)
  .parse()
  .opts<{ seconds: number }>();

const FIGURES = Object.keys(ALLOWED_RISE) as Figure[];
const printRow = (cells: (string | number)[]): void =>
  console.log(cells.map((c) => (typeof c === 'number' ? c.toFixed(1) : c).padStart(16)).join(''));

const server = await startServer();
try {
  printRow(['seconds', ...FIGURES]);
  const { visits, samples, problems } = await soak(server, seconds, (usage) =>
    printRow([process.uptime(), ...FIGURES.map((figure) => usage[figure])]),
  );
  const floors = FIGURES.map((figure) => floorsOf(samples, figure));
  printRow(['middle third', ...floors.map(([first]) => first)]);
  printRow(['last third', ...floors.map(([, last]) => last)]);
  console.table(visits);
  console.log(problems.length === 0 ? 'Flat, and every answer was right.' : problems.join('\n'));
  process.exitCode = problems.length === 0 ? 0 : 1;
} finally {
  await server.stop();
}
