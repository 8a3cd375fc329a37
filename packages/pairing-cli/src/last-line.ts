const SAVE_CURSOR = '\u001B7';
const RESTORE_CURSOR = '\u001B8';
/** Twice a second, so that a late timer skips no number. */
const TICK_MS = 500;
/** The clock, and room to answer. */
const EXTRA_COLUMNS = 12;

type Screen = Pick<NodeJS.WriteStream, 'write' | 'isTTY' | 'columns'>;

/** A line that waits at the bottom of the screen. On a terminal, a countdown can lead it. */
export class LastLine {
  readonly #screen: Screen;
  readonly #text: string;
  readonly #expiresAt: number | undefined;
  #ticker: NodeJS.Timeout | undefined;

  constructor(screen: Screen, text: string, expiresAt?: number) {
    this.#screen = screen;
    this.#text = text;
    // On a line that wraps, the start of the row is not the start of the line.
    const fits = screen.isTTY && screen.columns >= text.length + EXTRA_COLUMNS;
    this.#expiresAt = fits ? expiresAt : undefined;
    this.draw();
    if (this.#expiresAt === undefined) return;
    // Only the clock is drawn again, so whatever the user has typed stays.
    const tick = (): boolean => screen.write(`${SAVE_CURSOR}\r${this.#clock()}${RESTORE_CURSOR}`);
    this.#ticker = setInterval(tick, TICK_MS).unref();
  }

  draw(): void {
    this.#screen.write(this.#clock() + this.#text);
  }

  stop(): void {
    clearInterval(this.#ticker);
  }

  #clock(): string {
    if (this.#expiresAt === undefined) return '';
    const seconds = Math.max(0, Math.ceil((this.#expiresAt - Date.now()) / 1000));
    return `[${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}] `;
  }
}
