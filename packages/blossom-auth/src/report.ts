import type { NostrEvent } from 'nostr-tools/pure';
import type { Signer } from './create.ts';
import { eventSchema } from './header.ts';
import { falseFieldOf, type SignatureCheck } from './signature.ts';

const REPORT_KIND = 1984;
const MAX_BLOBS = 20;

/** A report whose form and signature have been checked. */
export interface VerifiedReport {
  event: NostrEvent;
  /** The blobs that it names, each once. */
  hashes: string[];
}

/** The message never repeats text from the report. */
export class ReportError extends Error {
  override readonly name = 'ReportError';
  readonly code = 'bad_report';
}

/** What a person says about a blob, before it is signed. */
export interface ReportDraft {
  sha256: string;
  /** One of NIP-56's: `nudity`, `malware`, `profanity`, `illegal`, `spam`, `impersonation`. Default: `other`. */
  type?: string | undefined;
  text?: string | undefined;
  /** Unix seconds. */
  now?: number | undefined;
}

/** Signs a report of a blob. Its JSON is the body of `PUT /report`. */
export async function createReport(sign: Signer, draft: ReportDraft): Promise<NostrEvent> {
  const { sha256, type = 'other', text = '', now = Date.now() / 1000 } = draft;
  const tags = [['x', sha256, type]];
  return sign({ kind: REPORT_KIND, created_at: Math.floor(now), content: text, tags });
}

/** Checks the parsed body of BUD-09's `PUT /report`: a signed NIP-56 event that names blobs. */
export function verifyReport(
  body: unknown,
  { checkSignature }: { checkSignature?: SignatureCheck } = {},
): VerifiedReport {
  const { data: event, error } = eventSchema.safeParse(body);
  if (error) {
    const field = String(error.issues[0]?.path[0] ?? 'shape');
    throw new ReportError(`The report is not a Nostr event: check its ${field}.`);
  }
  if (event.kind !== REPORT_KIND)
    throw new ReportError(`The report has kind ${event.kind}, not ${REPORT_KIND}.`);

  const hashes = [...new Set(event.tags.filter(([name]) => name === 'x').map(([, x = '']) => x))];
  const areHashes = hashes.every((hash) => /^[0-9a-f]{64}$/.test(hash));
  if (!areHashes || hashes.length === 0 || hashes.length > MAX_BLOBS) {
    throw new ReportError(
      `A report needs 1 to ${MAX_BLOBS} x tags, each with a SHA-256 in lowercase hex.`,
    );
  }

  const falseField = falseFieldOf(event, checkSignature);
  if (falseField) throw new ReportError(`The report's ${falseField} is wrong. Sign it again.`);
  return { event, hashes };
}
