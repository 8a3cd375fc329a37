/**
 * - `stopped`: nothing was sent, for the sake of the file's owner. `asIs` overrides it.
 * - `refused`: the file itself is not accepted, here or by the server.
 * - `server`: the server is away, failed, or said no to this key.
 * - `usage`: an argument is wrong.
 */
export type ErrorKind = 'stopped' | 'refused' | 'server' | 'usage';

export interface Problem {
  code: string;
  message: string;
  /** The program that would have cured a refusal. */
  needs?: 'ffmpeg' | undefined;
}

interface Details extends Problem {
  status?: number | undefined;
  retryAfterSecs?: number | undefined;
}

const TRANSIENT_CODES = ['unreachable', 'cut', 'timed_out'];
const TRANSIENT_STATUSES = [408, 429, 502, 503, 504];
/** These come as 429, but waiting does not help: someone has to make room. */
const LASTING_CODES = [
  'quota_exceeded',
  'too_many_links',
  'too_many_reports',
  'too_many_unfinished',
];

/** Why a call failed. `message` states the problem and gives no advice, which you can choose by `code`. */
export class BlossomError extends Error {
  override readonly name = 'BlossomError';
  readonly kind: ErrorKind;
  readonly code: string;
  readonly needs: Problem['needs'];
  /** The HTTP status, if a server answered. */
  readonly status: number | undefined;
  readonly retryAfterSecs: number | undefined;
  /** The same call may work later. */
  readonly isTransient: boolean;

  constructor(kind: ErrorKind, { code, message, needs, status, retryAfterSecs }: Details) {
    super(message);
    this.kind = kind;
    this.code = code;
    this.needs = needs;
    this.status = status;
    this.retryAfterSecs = retryAfterSecs;
    this.isTransient =
      status === undefined
        ? TRANSIENT_CODES.includes(code)
        : TRANSIENT_STATUSES.includes(status) && !LASTING_CODES.includes(code);
  }
}

export const serverError = (code: string, message: string): BlossomError =>
  new BlossomError('server', { code, message });

/** For `catch`: a 404 becomes undefined. */
export function unlessAbsent(error: unknown): undefined {
  if (error instanceof BlossomError && error.status === 404) return undefined;
  throw error;
}
