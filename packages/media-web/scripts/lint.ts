// Fails if the built page, libraries included, uses something that a supported browser lacks.
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { OLDEST_BROWSERS } from './browsers.ts';
import { tooNewInScript, tooNewInStyles } from './too-new.ts';

const FOLDER = 'dist/web';
const FINDERS = new Map([
  ['.js', tooNewInScript],
  ['.css', tooNewInStyles],
]);

/** file-type calls this only if it is given a signal, and we give it none. */
const NEVER_REACHED = /^core-[\w-]+\.js: "AbortSignal\.any"/;

const browsers = Object.entries(OLDEST_BROWSERS)
  .map((browser) => browser.join(' '))
  .join(', ');
const faults = readdirSync(FOLDER)
  .flatMap((file) => {
    const found = FINDERS.get(extname(file))?.(readFileSync(join(FOLDER, file), 'utf8')) ?? [];
    return [...found].map(([name, place]) => `${file}: "${name}" is too new, in: ${place}`);
  })
  .filter((fault) => !NEVER_REACHED.test(fault));

console.log(
  [...faults, `Features that the page uses and ${browsers} lack: ${faults.length}.`].join('\n'),
);
process.exitCode = faults.length > 0 ? 1 : 0;
