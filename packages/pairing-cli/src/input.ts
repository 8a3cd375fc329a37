import { once } from 'node:events';
import { createInterface } from 'node:readline';

/** Far more than a URI and an answer. Past it, the input counts as ended. */
const MAX_INPUT_BYTES = 65_536;

/** Standard input, a line at a time. */
export class Input {
  readonly isTerminal: boolean = process.stdin.isTTY;
  readonly #reader = createInterface({
    input: process.stdin,
    terminal: false,
    crlfDelay: Infinity,
  });
  readonly #changes = new EventTarget();
  #lines: string[] = [];
  #hasEnded = false;

  constructor() {
    let bytes = 0;
    process.stdin.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_INPUT_BYTES) this.close();
    });
    this.#reader.on('line', (line) => {
      this.#lines.push(line.trim());
      this.#changes.dispatchEvent(new Event('change'));
    });
    this.#reader.on('error', () => this.close());
    this.#reader.on('close', () => {
      this.#hasEnded = true;
      this.#changes.dispatchEvent(new Event('change'));
    });
  }

  /** The next line that is not blank, or undefined at the end of the input. */
  async text(signal: AbortSignal): Promise<string | undefined> {
    let line;
    do line = await this.#line(signal);
    while (line === '');
    return line;
  }

  /** Only y or yes is a yes. On a terminal, what was typed before the question does not count. */
  async isYes(signal: AbortSignal): Promise<boolean> {
    if (this.isTerminal) this.#lines = [];
    const answer = await (this.isTerminal ? this.#line(signal) : this.text(signal));
    return /^y(es)?$/i.test(answer ?? '');
  }

  close(): void {
    this.#reader.close();
    process.stdin.destroy();
  }

  async #line(signal: AbortSignal): Promise<string | undefined> {
    while (this.#lines.length === 0 && !this.#hasEnded) {
      await once(this.#changes, 'change', { signal });
    }
    return this.#lines.shift();
  }
}
