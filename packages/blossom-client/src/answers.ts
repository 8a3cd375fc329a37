// What servers say, and how it is read. Fields that a schema does not name are kept.
import * as z from 'zod/mini';
import { catch as orElse } from 'zod/mini';
import { BlossomError, serverError } from './errors.ts';
import type { Answer } from './transport.ts';

const MAX_ANSWER_BYTES = 64 << 20;
const MAX_REASON_LENGTH = 600;
/** The statuses that judge the file itself. */
const REFUSALS = [413, 415, 422];

/** Other servers send null, or another type, where they have nothing to say. */
const maybe = <Value>(
  schema: z.ZodMiniType<Value>,
): z.ZodMiniOptional<z.ZodMiniType<Value | undefined>> =>
  z.optional(orElse(z.optional(schema), undefined));

export const descriptorSchema = z.looseObject({
  url: z.string(),
  sha256: z.string().check(z.toLowerCase()),
  size: z.coerce.number(),
  type: maybe(z.string()),
  uploaded: maybe(z.coerce.number()),
  name: maybe(z.string()),
  dim: maybe(z.string()),
  blurhash: maybe(z.string()),
  thumb: maybe(z.string()),
  duration: maybe(z.number()),
});

/** What a server says of a stored file (BUD-02). */
export type Descriptor = z.infer<typeof descriptorSchema>;

const words = maybe(z.array(z.string()));

/** The answer to an upload. */
export const storedSchema = z.extend(descriptorSchema, {
  wasOwned: maybe(z.boolean()),
  removed: words,
  changes: words,
  remarks: words,
});

export const infoSchema = z.looseObject({
  policy: z.enum(['standard', 'buzz']),
  baseUrl: maybe(z.string()),
  reads: maybe(z.enum(['public', 'members'])),
  limits: z.looseObject({
    maxBytes: z.record(z.enum(['image', 'gif', 'video', 'audio', 'attachment']), z.number()),
    maxDurationSecs: z.number(),
    quotaBytes: maybe(z.number()),
  }),
  features: z.array(z.string()),
});

/** A server's policy, limits and features, from `GET /info`. */
export type ServerInfo = z.infer<typeof infoSchema>;

const errorSchema = z.object({
  code: maybe(z.string()),
  problem: maybe(z.string()),
  error: maybe(z.string()),
  message: maybe(z.string()),
});

const lastLineSchema = z.object({ status: z.number(), body: z.unknown() });

async function textOf({ body }: Answer, onHeard?: (text: string) => void): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  for await (const piece of body) {
    text += decoder.decode(piece, { stream: true });
    if (text.length > MAX_ANSWER_BYTES) return '';
    onHeard?.(text);
  }
  return text;
}

function parse<Value>(text: string, schema: z.ZodMiniType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

const notBlossom = (): BlossomError =>
  serverError('not_blossom', 'The answer is not that of a Blossom server.');

export async function readJson<Value>(
  answer: Answer,
  schema: z.ZodMiniType<Value>,
): Promise<Value> {
  const value = parse(await textOf(answer), schema);
  if (value === undefined) throw notBlossom();
  return value;
}

function lastLineOf(text: string): string {
  const lines = text.trimEnd();
  return lines.slice(lines.lastIndexOf('\n') + 1);
}

/** How far a conversion is, if the latest line of an answer says so. */
export const fractionIn = (text: string): number | undefined =>
  parse(lastLineOf(text), z.object({ fraction: z.number() }))?.fraction;

/** During long work a server answers 202 with a line now and then, and puts its real answer last. */
export async function finalAnswer(
  answer: Answer,
  onHeard?: (text: string) => void,
): Promise<Answer> {
  const isLines = answer.headers.get('Content-Type')?.startsWith('application/x-ndjson');
  if (answer.status !== 202 || !isLines) return answer;
  const last = parse(lastLineOf(await textOf(answer, onHeard)), lastLineSchema);
  if (!last) throw serverError('cut', "The server's answer broke off.");
  async function* body(json: unknown): AsyncGenerator<Uint8Array, void> {
    yield await Promise.resolve(new TextEncoder().encode(JSON.stringify(json)));
  }
  return { ...answer, status: last.status, body: body(last.body) };
}

/** `Retry-After` is a number of seconds or a date. */
function retryAfterIn(headers: Headers): number | undefined {
  const text = headers.get('Retry-After') ?? '';
  const secs = /^\d+$/.test(text)
    ? Number(text)
    : (Date.parse(text) - Date.parse(headers.get('Date') ?? '')) / 1000;
  return Number.isNaN(secs) ? undefined : Math.max(0, secs);
}

export async function errorIn(answer: Answer): Promise<BlossomError> {
  const { status, headers } = answer;
  const body = parse(await textOf(answer).catch(() => ''), errorSchema);
  const location = status < 400 ? headers.get('Location') : null;
  const reason = location
    ? `The server has moved to ${location}.`
    : (body?.problem ?? body?.error ?? headers.get('X-Reason') ?? body?.message);
  return new BlossomError(REFUSALS.includes(status) ? 'refused' : 'server', {
    code: body?.code ?? headers.get('X-Error-Code') ?? `http_${status}`,
    message:
      reason?.slice(0, MAX_REASON_LENGTH) || `The server gave no reason for its status ${status}.`,
    status,
    retryAfterSecs: retryAfterIn(headers),
  });
}
