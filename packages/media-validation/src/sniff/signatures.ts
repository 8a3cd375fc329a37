import { hasAscii, u16be, u32le } from '../bytes.ts';
import type { FileType } from '../verdict.ts';
import { QUICKTIME } from '../containers/iso/brands.ts';

const TIFF = { mimeType: 'image/tiff', ext: 'tif' };
const DPX = { mimeType: 'image/x-dpx', ext: 'dpx' };

/** Media that file-type lacks, or gives up on when what follows is padding or lies beyond the head. */
const OPENINGS: [string, FileType][] = [
  ['II*\0', TIFF],
  ['MM\0*', TIFF],
  ['caff\0\x01', { mimeType: 'audio/x-caf', ext: 'caf' }],
  ['.snd\0', { mimeType: 'audio/basic', ext: 'au' }],
  ['riff\x2e\x91\xcf\x11', { mimeType: 'audio/x-w64', ext: 'w64' }],
  ['\x76\x2f\x31\x01', { mimeType: 'image/x-exr', ext: 'exr' }],
  ['TTA1', { mimeType: 'audio/x-tta', ext: 'tta' }],
  ['nut/multimedia container', { mimeType: 'video/x-nut', ext: 'nut' }],
  ['SDPX', DPX],
  ['XPDS', DPX],
];

type Evidence = (head: Uint8Array) => boolean;

/** Headers hold small numbers in wide fields. */
const hasHeaderFields: Evidence = (head) =>
  head.subarray(0, 31).some((byte, at) => byte === 0 && head[at + 1] === 0);

/** Audio frames are under 4 KiB, and each starts like the first. */
const hasFrames: Evidence = (head) => {
  const starts = head.filter((_, at) => u16be(head, at) === u16be(head, 0)).length;
  return hasHeaderFields(head) || starts >= Math.max(3, head.length / 4096);
};

const hasPackets: Evidence = (head) =>
  [0, 4].some((prefix) =>
    [0, 1, 2, 3].every((packet) => head[prefix + packet * (188 + prefix)] === 0x47),
  );

const never: Evidence = () => false;

/**
 * Signatures of two or three bytes also open about one encrypted or compressed file in 2,000.
 * They count only with further evidence.
 */
const WEAK_SIGNATURES = new Map<string, Evidence>([
  ['bmp', hasHeaderFields],
  ['exe', (head) => hasHeaderFields(head) || hasAscii(head, u32le(head, 60), 'PE\0\0')],
  ['mts', hasPackets],
  ...['mp1', 'mp2', 'mp3', 'aac', 'ac3'].map((ext) => [ext, hasFrames] as const),
  // A real GIF has its version too, and a real disk image is known by its end.
  ['gif', never],
  ['dmg', never],
]);

/** Older cameras' QuickTime files have no `ftyp`. file-type knows the other boxes that open them. */
const QUICKTIME_OPENINGS = ['pnot', 'PICT', 'skip', 'junk'];

/** Importing it again would take as long as asking it. */
let fileType: Promise<typeof import('file-type/core')> | undefined;

export async function typeBySignature(head: Uint8Array): Promise<FileType | undefined> {
  const { fileTypeFromBuffer } = await (fileType ??= import('file-type/core'));
  // It throws on some damaged archives, and those are then plain bytes like any others.
  const found = await fileTypeFromBuffer(head).catch(() => undefined);
  if (found && (WEAK_SIGNATURES.get(found.ext)?.(head) ?? true)) {
    return { mimeType: found.mime, ext: found.ext === 'tar.gz' ? 'gz' : found.ext };
  }
  if (QUICKTIME_OPENINGS.some((type) => hasAscii(head, 4, type))) return QUICKTIME;
  return OPENINGS.find(([opening]) => hasAscii(head, 0, opening))?.[1];
}
