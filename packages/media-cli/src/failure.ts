import type { BlossomError } from '@buzz/blossom-client';
import { adviceFor, type Problem } from './advice.ts';

/** When files fail in different ways, the highest wins. */
export const EXIT_CODES = { refused: 1, usage: 2, local: 3, server: 4 } as const;

/** A problem with its advice, ready to be printed. */
export class Failure extends Error {
  override readonly name = 'Failure';
  readonly kind: keyof typeof EXIT_CODES;
  readonly code: string;

  constructor(kind: Failure['kind'], problem: Problem) {
    super([problem.message, adviceFor(problem)].filter(Boolean).join(' '));
    this.kind = kind;
    this.code = problem.code;
  }
}

export const usageError = (message: string): Failure =>
  new Failure('usage', { code: 'bad_usage', message });

export const fileError = (message: string): Failure =>
  new Failure('local', { code: 'file_error', message });

export function isSystemError(error: unknown, code?: string): error is NodeJS.ErrnoException {
  return (
    error instanceof Error &&
    'errno' in error &&
    'code' in error &&
    (code ?? error.code) === error.code
  );
}

/** By name, since importing the class would load its package for every command. */
const isNamed = (error: unknown, name: string): error is Error =>
  error instanceof Error && error.name === name;

/** Such as "no such file or directory". */
export function inWords(error: unknown): string {
  // An import would add a millisecond or two to every start.
  const { getSystemErrorMap } = process.getBuiltinModule('node:util');
  const known = isSystemError(error) ? getSystemErrorMap().get(error.errno ?? 0) : undefined;
  return known?.[1] ?? (error instanceof Error ? error.message : String(error));
}

function fromClient({ kind, code, message, status, needs }: BlossomError): Failure {
  if (kind === 'usage') return usageError(message);
  return new Failure(kind === 'server' ? 'server' : 'refused', {
    code,
    needs,
    message: status ? `The server answered ${status}: ${message}` : message,
  });
}

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (isNamed(error, 'BlossomError')) return fromClient(error as BlossomError);
  if (isNamed(error, 'ConversionInterrupted'))
    return new Failure('local', { code: 'conversion_interrupted', message: error.message });
  if (!isSystemError(error))
    return new Failure('local', { code: 'internal_error', message: String(error) });
  // A failed write does not say to which file.
  if (error.code === 'ENOSPC' && !error.path)
    return fileError(`Cannot write the result, or a temporary file in TMPDIR: ${inWords(error)}.`);
  return fileError(`Cannot use ${error.path ?? 'the file'}: ${inWords(error)}.`);
}
