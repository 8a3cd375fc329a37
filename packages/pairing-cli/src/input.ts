import { once } from 'node:events';
import { createInterface, type Interface } from 'node:readline';
import type { Readable } from 'node:stream';

/** Far more than a URI and an answer. Past it, the input counts as ended. */
const MAX_INPUT_BYTES = 65_536;

/** Standard input, a line at a time. */
export class Input {
  readonly isTerminal: boolean;
  readonly #stream: Readable;
  readonly #reader: Interface;
  readonly #changes = new EventTarget();
  #lines: string[] = [];
  #hasEnded = false;

  constructor(stream: Readable & { isTTY?: boolean }) {
    this.isTerminal = stream.isTTY ?? false;
    this.#stream = stream;
    this.#reader = createInterface({ input: stream, terminal: false, crlfDelay: Infinity });
    let bytes = 0;
    stream.on('data', (chunk: Buffer) => {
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
    // Blank lines that came with it are not an answer to the next question.
    while (this.#lines[0] === '') this.#lines.shift();
    return line;
  }

  /** Only y or yes is a yes. On a terminal, what was typed before the question does not count. */
  async isYes(signal: AbortSignal): Promise<boolean> {
    if (this.isTerminal) this.#lines = [];
    const answer = await this.#line(signal);
    return /^y(es)?$/i.test(answer ?? '');
  }

  close(): void {
    this.#reader.close();
    this.#stream.destroy();
  }

  async #line(signal: AbortSignal): Promise<string | undefined> {
    while (this.#lines.length === 0 && !this.#hasEnded) {
      await once(this.#changes, 'change', { signal });
    }
    return this.#lines.shift();
  }
}
