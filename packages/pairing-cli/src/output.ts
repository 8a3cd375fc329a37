import { LastLine } from './last-line.ts';

// Controls other than tab and line feed, and the characters that reorder or break a line.
const UNSAFE = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const SECRET_LIKE = /n(?:crypt)?sec1\w+|[0-9a-f]{48,}/gi;

/** Spells out what a terminal would obey. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** For errors that quote an argument, where a key or a URI may have been put by mistake. */
export function withoutSecrets(text: string): string {
  return text.replace(SECRET_LIKE, '[hidden]');
}

export interface Done {
  readonly secret?: string | undefined;
  readonly workspace?: string | undefined;
  readonly confirmed?: false;
}

const writeResult = (text: string): Promise<void> =>
  new Promise((resolve, reject) => {
    process.stdout.write(text, (error) => (error ? reject(error) : resolve()));
  });

/** Results go to standard output, and what is said to the user goes to standard error. */
export class Output {
  readonly #isJson: boolean;
  #lastLine: LastLine | undefined;
  #isCommitted: boolean | undefined;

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

  async uri(uri: string, qrCode: string): Promise<void> {
    if (!this.#isJson) process.stderr.write(`\n${qrCode}\n\n`);
    await this.#result({ event: 'uri', uri }, uri);
  }

  async code(code: string, isCommitted: boolean): Promise<void> {
    this.#isCommitted = isCommitted;
    await this.#result({ event: 'sas', code, commit: isCommitted });
  }

  /** Resolves once it is written, since printing may be how the secret is stored. */
  async done(details: Done = {}): Promise<void> {
    await this.#result({ event: 'done', ...details, commit: this.#isCommitted }, details.secret);
    this.say(`The pairing used ${this.#isCommitted ? 'a' : 'no'} commitment.`);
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
