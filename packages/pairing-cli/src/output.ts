import { promisify } from 'node:util';
import { renderTerminal } from '@buzz/pairing-qr/render';
import { LastLine } from './last-line.ts';
import { printable, withoutSecrets } from './text.ts';

export interface Done {
  readonly secret?: string | undefined;
  readonly workspace?: string | undefined;
  readonly confirmed?: false;
}

const writeResult = promisify<string, void>(process.stdout.write.bind(process.stdout));

/** Results go to standard output, and what is said to the user goes to standard error. */
export class Output {
  readonly #isJson: boolean;
  #lastLine: LastLine | undefined;

  constructor(isJson: boolean) {
    this.#isJson = isJson;
  }

  say(text: string): void {
    process.stderr.write(`${this.#lastLine ? '\n' : ''}${printable(text)}\n`);
    this.#lastLine?.draw();
  }

  /** Leaves the cursor after the text until `endPrompt`, whatever is said meanwhile. */
  prompt(text: string, expiresAt?: number): void {
    this.#lastLine = new LastLine(process.stderr, text, expiresAt);
  }

  /** `isEntered` means that the user's own Enter has ended the line. */
  endPrompt(isEntered = false): void {
    if (this.#lastLine && !isEntered) process.stderr.write('\n');
    this.#lastLine?.stop();
    this.#lastLine = undefined;
  }

  async uri(uri: string): Promise<void> {
    if (!this.#isJson) process.stderr.write(`\n${renderTerminal(uri)}\n\n`);
    await this.#result({ event: 'uri', uri }, uri);
  }

  async code(code: string): Promise<void> {
    await this.#result({ event: 'sas', code });
  }

  /** Resolves once it is written, since printing may be how the secret is stored. */
  async done(details: Done = {}): Promise<void> {
    await this.#result({ event: 'done', ...details }, details.secret);
    if (!this.#isJson && details.secret && printable(details.secret) !== details.secret) {
      this.say('Control characters are shown as \\u escapes. --out and --json keep them exactly.');
    }
  }

  async failed(reason: string, problem: string): Promise<void> {
    const message = withoutSecrets(problem);
    this.say(message);
    // A closed standard output may be the very thing that failed.
    await this.#result({ event: 'failed', reason, message }).catch(() => {});
  }

  async #result(event: object, plain?: string): Promise<void> {
    const line = this.#isJson ? JSON.stringify(event) : plain;
    if (line !== undefined) await writeResult(`${printable(line)}\n`);
  }
}
