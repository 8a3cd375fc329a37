import type { ByteLimits, ByteSource } from '@buzz/media-validation';
import { clean, type Removed } from '@buzz/media-validation/clean';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { answerCalls } from '../workers/answer.ts';

const PIECE_BYTES = 4 * 1024 * 1024;

export type CleanerJob = { clean: File; maxBytes: ByteLimits } | { hash: File };

export interface Content {
  blob: Blob;
  sha256: string;
}

/** What a codec is needed for. `cut_short` is a picture without its end, which may be whole. */
export type Need = 'image' | 'heif' | 'video' | 'cut_short';

export type Prepared =
  | { status: 'cleaned'; content: Content; removed: Removed[] }
  | { status: 'attachment'; content: Content }
  | { status: 'needs_codec'; kind: Need; removed: Removed[] }
  | { status: 'refused'; message: string };

type OnProgress = (fraction: number) => void;

const sourceOf = (file: File): ByteSource => ({
  size: file.size,
  read: (offset, length) =>
    file
      .slice(offset, offset + length)
      .arrayBuffer()
      .then(
        (buffer) => new Uint8Array(buffer),
        () => Promise.reject(new Error('The file could not be read. It may have been moved.')),
      ),
});

/** Piece by piece, which the browser's own digest cannot do. */
async function hashOf(
  source: ByteSource,
  onProgress: OnProgress,
  onPiece?: (piece: Uint8Array<ArrayBuffer>) => void,
): Promise<string> {
  const hash = sha256.create();
  for (let offset = 0; offset < source.size; offset += PIECE_BYTES) {
    const piece = await source.read(offset, PIECE_BYTES);
    hash.update(piece);
    onPiece?.(piece as Uint8Array<ArrayBuffer>);
    onProgress((offset + piece.length) / source.size);
  }
  return bytesToHex(hash.digest());
}

async function asItIs(file: File, onProgress: OnProgress): Promise<Content> {
  return { blob: file, sha256: await hashOf(sourceOf(file), onProgress) };
}

/** Each piece goes to the browser's blob store at once, so a video is never whole in this heap. */
async function copyOf(source: ByteSource, type: string, onProgress: OnProgress): Promise<Content> {
  const pieces: Blob[] = [];
  const hash = await hashOf(source, onProgress, (piece) => pieces.push(new Blob([piece])));
  return { blob: new Blob(pieces, { type }), sha256: hash };
}

async function prepare(
  file: File,
  maxBytes: ByteLimits,
  onProgress: OnProgress,
): Promise<Prepared> {
  const result = await clean(sourceOf(file), { maxBytes });
  switch (result.status) {
    case 'cleaned': {
      const content = await copyOf(result.content, result.file.mimeType, onProgress);
      return { status: 'cleaned', content, removed: result.removed };
    }
    case 'attachment':
      return { status: 'attachment', content: await asItIs(file, onProgress) };
    case 'needs_codec': {
      const kind = result.refusal.code === 'truncated_file' ? 'cut_short' : result.job.kind;
      return { status: 'needs_codec', kind, removed: result.removed };
    }
    case 'refused':
      return { status: 'refused', message: result.refusal.message };
  }
}

answerCalls<CleanerJob, Content | Prepared>((job, onProgress) =>
  'hash' in job ? asItIs(job.hash, onProgress) : prepare(job.clean, job.maxBytes, onProgress),
);
