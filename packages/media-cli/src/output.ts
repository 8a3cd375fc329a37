import { EXIT_CODES, usageError, type Failure } from './failure.ts';

// Controls, and the characters that reorder or break a line.
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const SECRET_KEY = /nsec1[a-z\d]{20,}/gi;
const BAR_CELLS = 20;
const REDRAW_MS = 100;

/** Names come from disks and sentences from servers. The escapes are JSON's, so JSON keeps its meaning. */
function printable(line: string): string {
  return line
    .replace(SECRET_KEY, '[hidden]')
    .replace(UNSAFE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function barOf(done: number): string {
  const cells = '█'.repeat(Math.round(done * BAR_CELLS)).padEnd(BAR_CELLS, '░');
  return `${cells} ${String(Math.floor(done * 100)).padStart(3)}% `;
}

/** Such as `2027-01-31T09:30:00Z`. */
export function timeOf(unixSecs: number | undefined): string {
  const date = new Date(1000 * (unixSecs ?? NaN)).toJSON() as string | null;
  return date?.replace(/\.\d+/, '') ?? '';
}

/** Results go to standard output, and what is only for a person goes to standard error. */
export class Output {
  readonly #isJson: boolean;
  /** When the bar on the screen was drawn. */
  #drawnAt: number | undefined;

  constructor(isJson: boolean) {
    this.#isJson = isJson;
  }

  result(fields: object, lines: readonly string[], remarks: readonly string[] = []): void {
    if (!this.#isJson) this.#write(process.stderr, remarks);
    this.#write(process.stdout, this.#isJson ? [JSON.stringify(fields)] : lines);
  }

  remark(line: string): void {
    this.#write(process.stderr, [line]);
  }

  /** `subject` is such as `{ file: 'a.jpg' }`, or empty when the whole command failed. */
  failure(subject: Record<string, string>, { kind, code, message }: Failure): void {
    this.exitWith(kind);
    if (this.#isJson) this.result({ ...subject, ok: false, code, error: message }, []);
    else this.remark(`${Object.values(subject)[0] ?? 'buzz-media'}: ${message}`);
  }

  /** The parser's complaint, which says by itself that it is an error. */
  misuse(lines: readonly string[]): void {
    if (this.#isJson) return this.failure({}, usageError(lines.join('\n')));
    this.exitWith('usage');
    this.#write(process.stderr, lines);
  }

  exitWith(kind: Failure['kind']): void {
    process.exitCode = Math.max(Number(process.exitCode ?? 0), EXIT_CODES[kind]);
  }

  /** Without a fraction there is no bar, only the activity. */
  progress(activity: string, fraction?: number): void {
    const now = Date.now();
    const isTooSoon = fraction !== undefined && now - (this.#drawnAt ?? 0) < REDRAW_MS;
    if (!process.stderr.isTTY || isTooSoon) return;
    const bar = fraction === undefined ? '' : barOf(Math.min(1, fraction));
    // With wrapping off, so that a long name cannot leave a line behind.
    process.stderr.write(`\r\x1b[K\x1b[?7l${bar}${printable(activity)}\x1b[?7h`);
    this.#drawnAt = now;
  }

  eraseProgress(): void {
    if (this.#drawnAt !== undefined) process.stderr.write('\r\x1b[K');
    this.#drawnAt = undefined;
  }

  #write(stream: NodeJS.WriteStream, lines: readonly string[]): void {
    this.eraseProgress();
    for (const line of lines) stream.write(`${printable(line)}\n`);
  }
}
