// What becomes of a file inside a document: its own cleaner, its exact bytes, or a stop.
import {
  HEAD_BYTES,
  sniff,
  type ByteSource,
  type FileType,
  type Policy,
  type Verdict,
} from '@buzz/media-validation';
import { clean, type CleanResult } from '@buzz/media-validation/clean';
import {
  formatOf,
  noteXmp,
  policyInside,
  refusal,
  Unreadable,
  type CleanContext,
  type Rules,
} from '@buzz/media-validation/format';
import type { DocumentFormat } from './format.ts';
import { Job, type Handler, type Inside } from './job.ts';
import { Budget } from './limits.ts';
import { haveSameContent, piecesOf } from './sources.ts';
import { includesAscii, isEmail, isNotebook, MESSAGE_HEAD_BYTES, REMARKS } from './text.ts';

const STEPS_FOR_A_PART = 200;
const BYTES_SNIFFED_IN_A_STEP = 16;
const SMALLEST_FILE_BYTES = 16;

/** Pictures with no cleaner that also have no place for an author, a time or a location. */
const BARE_PICTURES = new Set(['ico', 'cur', 'icns', 'ktx', 'bmp']);
/** Pictures in which we find EXIF, XMP and IPTC by the labels that introduce them. */
const LABELLED_PICTURES = new Set(['jpg', 'png', 'gif', 'webp', 'jp2', 'jpx', 'jpm', 'j2c', 'jxr']);
const LABELS = [
  'Exif\0',
  'eXIf',
  'EXIF',
  'JpgTiffExif',
  'xmpmeta',
  '<rdf:RDF',
  '8BIM',
  'tEXt',
  'zTXt',
  'iTXt',
];

async function identify(
  source: ByteSource,
  job: Job,
  policy: Policy,
): Promise<{ type: FileType; handler?: Handler } | undefined> {
  if (source.size < SMALLEST_FILE_BYTES) return undefined;
  job.budget.step(STEPS_FOR_A_PART + Math.min(source.size, HEAD_BYTES) / BYTES_SNIFFED_IN_A_STEP);
  const type = await sniff(source, { policy });
  const format: Partial<DocumentFormat> | undefined = formatOf(policy, type.mimeType);
  if (format?.loadHandler) return { type, handler: await format.loadHandler() };
  if (type.ext === 'txt' || type.ext === 'bin') {
    const head = await source.read(0, MESSAGE_HEAD_BYTES);
    if (isEmail(head) || isNotebook(head)) job.remark(REMARKS.uncleaned);
  }
  return format || /^(?:image|video|audio)\//.test(type.mimeType) ? { type } : undefined;
}

/** Whether a picture that its cleaner refuses, such as one that is cut short, has nothing to give away. */
async function isBare(source: ByteSource, { ext, mimeType }: FileType): Promise<boolean> {
  if (BARE_PICTURES.has(ext) || mimeType === 'audio/midi') return true;
  if (!LABELLED_PICTURES.has(ext)) return false;
  let before: Uint8Array = new Uint8Array();
  for await (const piece of piecesOf(source)) {
    const seam = Uint8Array.of(...before, ...piece.subarray(0, 16));
    if (LABELS.some((label) => includesAscii(piece, label) || includesAscii(seam, label)))
      return false;
    before = piece.subarray(-16);
  }
  return true;
}

export const locationFound = (): Unreadable =>
  new Unreadable(refusal('location_found', 'The metadata holds a location'));

export function searchXmp(packet: Uint8Array): void {
  noteXmp(packet, (kind) => {
    if (kind === 'location') throw locationFound();
  });
}

/** What cannot be opened is passed over, unless it is past a limit. */
export async function passingOver<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    const code = error instanceof Unreadable ? error.refusal.code : undefined;
    if (code !== 'malformed_file' && code !== 'cannot_clean') throw error;
    return undefined;
  }
}

function insideOf(rules: Rules, cleanMedia?: CleanContext['cleanInside']): Inside {
  const policy = policyInside(rules.policy);
  return {
    async clean(source, job) {
      const { type, handler } = (await identify(source, job, policy)) ?? {};
      if (!type) return source;
      let cleaned = await handler?.clean(source, job, type);
      if (!cleaned) {
        const result = await cleanMedia?.(source);
        if (result?.status === 'refused' && !(await isBare(source, type)))
          throw new Unreadable({
            code: 'cannot_clean',
            message: `${result.refusal.message} It cannot be cleaned.`,
          });
        if (result?.status !== 'cleaned') return source;
        job.removals.include(result);
        cleaned = result.content;
      }
      return (await haveSameContent(source, cleaned)) ? source : cleaned;
    },

    async search(source, job) {
      const { type, handler } = (await identify(source, job, policy)) ?? {};
      if (handler) return passingOver(handler.search(source, job));
      const result = type && (await clean(source, { ...rules, policy }));
      if (result && 'removed' in result && result.removed.includes('location'))
        throw locationFound();
    },
  };
}

export async function cleanDocument(
  handler: Handler,
  source: ByteSource,
  context: CleanContext,
): Promise<CleanResult> {
  const job = new Job(insideOf(context, context.cleanInside), new Budget(source.size));
  const content = await handler.clean(source, job, context.type);
  job.budget.settle();
  const file = { kind: 'attachment', ...context.type } as const;
  if (content === source) return { status: 'attachment', file };
  return { status: 'cleaned', content, file, ...job.removals.disclosure() };
}

export async function searchDocument(
  handler: Handler,
  source: ByteSource,
  rules: Rules,
): Promise<Extract<Verdict, { ok: false }> | undefined> {
  try {
    await passingOver(handler.search(source, new Job(insideOf(rules), new Budget(source.size))));
    return undefined;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ok: false, refusals: [error.refusal] };
  }
}
