import { isSha256 } from '@buzz/bucket-index';
import type * as z from 'zod';
import type { RoutedExchange } from '../http/context.ts';
import { notFound, RequestError } from '../http/errors.ts';

export const parameterOf = ({ request }: RoutedExchange, name: string): string =>
  request.param(name) ?? '';

export function hashInPath(exchange: RoutedExchange): string {
  const sha256 = parameterOf(exchange, 'sha256');
  if (!isSha256(sha256)) throw notFound();
  return sha256;
}

export function pubkeyInPath(exchange: RoutedExchange): string {
  const pubkey = parameterOf(exchange, 'pubkey').toLowerCase();
  if (!/^[0-9a-f]{64}$/.test(pubkey))
    throw new RequestError('bad_request', 'The path must end in a public key of 64 hex digits.');
  return pubkey;
}

/** Checks a query or a JSON body, and names each field that is wrong. */
export function checked<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const problems = result.error.issues.map(
    ({ path: [field = 'body'], message }) => `${String(field)}: ${message}`,
  );
  throw new RequestError('bad_request', problems.join(' '));
}
