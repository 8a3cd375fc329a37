// Controls, and the characters that reorder or break a line.
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** What a command found: `data` for `--json`, and `text` for people. */
export interface Outcome {
  data: unknown;
  text: string[];
  hasFailed?: boolean;
}

/** Spells out what a terminal would obey. The escapes are JSON's, so JSON keeps its meaning. */
const printable = (text: string): string =>
  text.replace(UNSAFE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const count = (number: number): string => number.toLocaleString('en-US');

export const counted = (number: number, one: string, many = `${one}s`): string =>
  `${count(number)} ${number === 1 ? one : many}`;

export function size(bytes: number): string {
  const power = Math.min(5, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  return power === 0 ? `${bytes} B` : `${(bytes / 1024 ** power).toFixed(1)} ${' KMGTP'[power]}iB`;
}

export const date = (at: Date): string => `${at.toISOString().slice(0, 19)}Z`;

/** Gives its lines. Cells may hold anyone's text, which belongs in the last column: its width is unknown. */
export function table(head: string[], rows: string[][], figures: string[] = []): string[] {
  if (rows.length === 0) return [];
  const lines = [head, ...rows.map((row) => row.map(printable))];
  const widths = head.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
  );
  const pad = (cell: string, column: number): string =>
    cell[figures.includes(head[column] ?? '') ? 'padStart' : 'padEnd'](widths[column] ?? 0);
  return [...lines.map((line) => line.map(pad).join('  ').trimEnd()), ''];
}

export function print({ data, text }: Outcome, asJson: boolean): void {
  const lines = asJson ? JSON.stringify(data, undefined, 2).split('\n') : text;
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
  process.stdout.write(`${lines.map(printable).join('\n').trimEnd()}\n`);
}

/** Says on standard error how far the work is: in place on a terminal, else a line now and then. */
export async function withProgress<Result>(
  work: (report: (status: string) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  const eraseLine = stderr.isTTY ? '\r\u001b[K' : '';
  let status = 'Waiting for the store';
  const timer = setInterval(
    () => stderr.write(`${eraseLine}${status}${stderr.isTTY ? '' : '\n'}`),
    stderr.isTTY ? 250 : 5000,
  );
  try {
    return await work((latest) => (status = latest));
  } finally {
    clearInterval(timer);
    stderr.write(eraseLine);
  }
}
