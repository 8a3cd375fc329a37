import { PassThrough } from 'node:stream';
import { empty, json, type Answer, type Headers } from './answer.ts';
import type { Exchange } from './context.ts';
import { errorBody } from './errors.ts';
import { noteFailure } from './outcome.ts';
import { PROBLEMS } from './problems.ts';

const LINES = 'application/x-ndjson';
const BEAT_MS = 2000;

export interface Reports {
  onReceived: () => void;
  /** How far a conversion is, from 0 to 1. */
  onProgress: (fraction: number) => void;
}

export interface JsonAnswer {
  status: number;
  body: object;
}

/**
 * Answers with what the work gives. If it takes long after calling `onReceived`, a client that
 * accepts lines of JSON gets one every few seconds meanwhile, so that no proxy gives up on it.
 */
export function withProgress(
  exchange: Exchange,
  work: (reports: Reports) => Promise<JsonAnswer>,
  { headers = {}, isCleaning }: { headers?: Headers; isCleaning: boolean },
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    let beat: NodeJS.Timeout | undefined;
    let lines: PassThrough | undefined;
    let fraction: number | undefined;
    const onProgress = (done: number): void => void (fraction = Math.floor(100 * done) / 100);
    const say = (line: object): void => {
      lines ??= new PassThrough();
      lines.write(`${JSON.stringify(line)}\n`);
      const streamed = { ...headers, 'Content-Type': LINES, 'X-Accel-Buffering': 'no' };
      resolve({ ...empty(202, streamed), body: lines, finalStatus });
    };
    const onReceived = (): void => {
      if (exchange.headers.accept?.includes(LINES))
        beat ??= setInterval(() => say({ state: 'working', fraction }), BEAT_MS);
    };

    const finalStatus = work({ onReceived, onProgress })
      .finally(() => clearInterval(beat))
      .then(
        (result) => {
          if (lines) say(result);
          else resolve(json(result.status, result.body, headers));
          return result.status;
        },
        (error: unknown) => {
          const body = errorBody(error, { isCleaning });
          const { status } = PROBLEMS[body.code];
          if (lines) {
            noteFailure(exchange, error);
            say({ status, body });
          } else reject(error);
          return status;
        },
      )
      .finally(() => lines?.end());
  });
}
