import { BlossomError, type Progress, type Uploaded } from '@buzz/blossom-client';
import { signal } from '@preact/signals';
import pLimit from 'p-limit';
import { needAccount, type Account } from '../server/account.ts';
import { explain } from '../server/problems.ts';
import { pauseAfter, untilServerAnswers } from '../server/reach.ts';
import { announce } from '../ui/announcer.tsx';
import { LoadFailure } from '../workers/call.ts';
import { outcomeOf, type Outcome } from './outcome.ts';

/** Time in which the server does not answer at all costs no try. */
const MAX_TRIES = 6;
/** Drawing a bar in every frame takes as much of a small processor as cleaning does. */
const REDRAW_MS = 200;

/** Fewer than the server takes from one key, and than a browser has connections for. */
const inTurn = pLimit(3);

export type Stage =
  | { name: 'queued' | 'working' | 'cancelled' }
  /** Stopped for its owner's sake. Nothing has been sent, and nothing will be without `sendAsItIs`. */
  | { name: 'asking'; code: string; message: string }
  | { name: 'failed'; message: string; canRetry: boolean }
  | { name: 'done'; outcome: Outcome };

export type Activity = Progress | { stage: 'locked' | 'retrying' };

const isTransient = (error: unknown): boolean =>
  error instanceof LoadFailure || (error instanceof BlossomError && error.isTransient);

/** One file's way to the server. */
export class Upload {
  readonly file: File;
  readonly stage = signal<Stage>({ name: 'queued' });
  /** Apart from the stage, since it changes often and only one row shows it. */
  readonly activity = signal<Activity>({ stage: 'cleaning' });
  #cancellation: AbortController | undefined;
  #asIs = false;

  constructor(file: File) {
    this.file = file;
  }

  /** Also after a failure. */
  start(): void {
    const cancellation = (this.#cancellation = new AbortController());
    this.stage.value = { name: 'queued' };
    void inTurn(async () => {
      if (cancellation.signal.aborted) return;
      this.stage.value = { name: 'working' };
      const stage = await this.#run(cancellation.signal).catch((error: unknown) =>
        this.#stageAfter(error, cancellation.signal),
      );
      // This lets go of the cleaned copy.
      this.#cancellation = undefined;
      this.stage.value = stage;
    });
  }

  sendAsItIs(): void {
    this.#asIs = true;
    this.start();
  }

  /** One that is under way counts as cancelled only when the client has made sure of that. */
  cancel(): void {
    this.#cancellation?.abort();
    const { name } = this.stage.value;
    if (name === 'queued' || name === 'asking') this.stage.value = { name: 'cancelled' };
  }

  async #run(cancelled: AbortSignal): Promise<Stage> {
    const owner = await needAccount(cancelled, () => (this.activity.value = { stage: 'locked' }));
    const uploaded = await this.#keepTrying(owner, cancelled);
    const { descriptor, wasOwned } = uploaded;
    const twin = owner.files.find(descriptor.sha256);
    const isListedFurtherDown = wasOwned && owner.files.state.value !== 'complete';
    owner.files.record(isListedFurtherDown ? { changed: descriptor } : { added: descriptor });
    const outcome = outcomeOf(uploaded, { twin, wasAgreed: this.#asIs });
    const { headline, particulars, remarks } = outcome;
    announce([`${this.file.name} is uploaded.`, headline, particulars, ...remarks].join(' '));
    return { name: 'done', outcome };
  }

  async #keepTrying({ client }: Account, cancelled: AbortSignal): Promise<Uploaded> {
    let shownAt = 0;
    const onProgress = (progress: Progress): void => {
      const isOnlyFurther = 'fraction' in progress && progress.stage === this.activity.peek().stage;
      if (isOnlyFurther && performance.now() - shownAt < REDRAW_MS) return;
      shownAt = performance.now();
      this.activity.value = progress;
    };
    const cancellation = new Promise((resolve) => cancelled.addEventListener('abort', resolve));
    for (let tries = 1; ; tries++) {
      try {
        return await client.upload(this.file, { asIs: this.#asIs, signal: cancelled, onProgress });
      } catch (error) {
        if (!isTransient(error) || tries === MAX_TRIES) throw error;
      }
      this.activity.value = { stage: 'retrying' };
      await Promise.race([cancellation, Promise.all([pauseAfter(tries), untilServerAnswers()])]);
      cancelled.throwIfAborted();
    }
  }

  #stageAfter(error: unknown, cancelled: AbortSignal): Stage {
    const { kind, code = '' }: Partial<BlossomError> = error instanceof BlossomError ? error : {};
    if (cancelled.aborted && code !== 'cancel_failed') return { name: 'cancelled' };
    const message = explain(error);
    announce(`${this.file.name}: ${message}`);
    if (kind === 'stopped') return { name: 'asking', code, message };
    return { name: 'failed', message, canRetry: kind !== 'refused' && !cancelled.aborted };
  }
}
