import { tmpdir } from 'node:os';
import { getSystemErrorMap } from 'node:util';

/** When files fail in different ways, the highest wins. */
export const EXIT_CODES = { refused: 1, usage: 2, local: 3, server: 4 } as const;

export class Failure extends Error {
  override readonly name = 'Failure';
  readonly kind: keyof typeof EXIT_CODES;
  readonly code: string;

  constructor(kind: Failure['kind'], { code, message }: { code: string; message: string }) {
    super(message);
    this.kind = kind;
    this.code = code;
  }
}

export const usageError = (message: string): Failure =>
  new Failure('usage', { code: 'bad_usage', message });

export function isSystemError(error: unknown, code?: string): error is NodeJS.ErrnoException {
  return (
    error instanceof Error &&
    'errno' in error &&
    'code' in error &&
    (code ?? error.code) === error.code
  );
}

/** Such as "no such file or directory". */
export function inWords(error: unknown): string {
  const cause = error instanceof AggregateError ? (error.errors[0] as unknown) : error;
  const known = isSystemError(cause) ? getSystemErrorMap().get(cause.errno ?? 0) : undefined;
  return known?.[1] ?? (cause instanceof Error ? cause.message : String(cause));
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  // A failed write does not say to which file.
  if (isSystemError(error, 'ENOSPC') && !error.path) {
    const message = `Cannot write the result, or a temporary file in ${tmpdir()}: ${inWords(error)}.`;
    return new Failure('local', { code: 'file_error', message });
  }
  const where = isSystemError(error) && error.path ? ` ${error.path}` : ' the file';
  return isSystemError(error)
    ? new Failure('local', {
        code: 'file_error',
        message: `Cannot use${where}: ${inWords(error)}.`,
      })
    : new Failure('local', { code: 'internal_error', message: String(error) });
}
