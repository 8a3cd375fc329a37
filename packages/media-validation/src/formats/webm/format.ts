import { hasAscii } from '../../bytes.ts';
import { childOf, headerIn, type Element } from '../../containers/ebml.ts';
import type { Format } from '../../format.ts';
import { Unreadable } from '../../refusal.ts';
import type { FileType } from '../../verdict.ts';
import { ID } from './elements.ts';
import { validateWebm, WEBM_SOUND } from './policy.ts';
import { isOpusAlone, textIn, tracksIn } from './reader.ts';

const WEBM = { mimeType: 'video/webm', ext: 'webm' };
const MATROSKA = { mimeType: 'video/matroska', ext: 'mkv' };
const MATROSKA_SOUND = { mimeType: 'audio/matroska', ext: 'mka' };

/** The file's header or one of the segment's children, if it lies whole in the head. */
function findInHead(head: Uint8Array, id: number): Element | undefined {
  for (let at = 0, found; (found = headerIn(head, at));) {
    if (found.id === id && found.end <= head.length)
      return { ...found, body: head.subarray(found.start, found.end) };
    at = found.id === ID.segment ? found.start : found.end;
  }
  return undefined;
}

/** Only the tracks tell a recording of sound from a video. */
function typeOf(head: Uint8Array): FileType | undefined {
  if (!hasAscii(head, 0, '\x1a\x45\xdf\xa3')) return undefined;
  try {
    const [header, list] = [findInHead(head, ID.ebml), findInHead(head, ID.tracks)];
    const tracks = list ? tracksIn(list).filter(({ kind }) => kind !== 'other') : [];
    if (isOpusAlone(tracks)) return WEBM_SOUND;
    if (tracks.length > 0 && tracks.every(({ kind }) => kind === 'audio')) return MATROSKA_SOUND;
    const docType = header && childOf(header, ID.docType);
    return docType && textIn(docType) === 'webm' ? WEBM : MATROSKA;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return MATROSKA;
  }
}

const loadCleaner: Format['loadCleaner'] = async () => (await import('./clean.ts')).cleanWebm;

/** Opus, as browsers record it. This one recognises all three. */
export const webmSound: Format = {
  name: 'WebM with Opus',
  kind: 'audio',
  types: [WEBM_SOUND],
  recognise: typeOf,
  validate: validateWebm,
  loadCleaner,
};

export const matroskaSound: Format = {
  name: 'Other sound in WebM and Matroska',
  kind: 'audio',
  types: [MATROSKA_SOUND],
  loadCleaner,
};

export const matroska: Format = {
  name: 'WebM and Matroska',
  kind: 'video',
  types: [WEBM, MATROSKA, { ...MATROSKA, mimeType: 'video/x-matroska' }],
  loadCleaner,
};
