import type { Refusal, RefusalCode, ValidationOptions } from '@buzz/media-validation';

/** A group with its own files, members and base URL. */
export interface Community {
  /** A lowercase UUID. */
  id: string;
  /** What a blob's key is appended to, after a slash. */
  baseUrl: string;
  /** Default: the library's. */
  policy?: ValidationOptions['policy'];
}

/** As a proxy reported them. Whatever is not a public address, with a valid port, is dropped. */
export interface ClaimedAddress {
  ip?: string | undefined;
  port?: string | undefined;
}

/** A body, who sends it, and to which community. */
export interface UploadRequest {
  community: Community;
  /** A public key in hex. */
  uploader: string;
  /** If the uploader is an agent: its owner's key, whose quota and turns it uses. */
  sponsor?: string | undefined;
  body: AsyncIterable<Uint8Array>;
  /** With it, a file over its limit is refused after its first bytes. */
  declaredSize?: number | undefined;
  /** Called with the hash before the body is validated or stored. It throws or rejects to refuse. */
  authorize?: (body: { sha256: string; isVideo: boolean }) => unknown;
  /** The uploader's name for the file. Without one, a name that they gave before stays. */
  name?: string | undefined;
  /** The upload's `Content-Type`. It only tells Markdown, CSV and JSON from other text. */
  declaredType?: string | undefined;
  /** Lets a document with a location, or a text with the uploader's own key, pass. */
  keepMetadata?: boolean | undefined;
  /** The id of the part that already holds quota for this file. */
  reservation?: string | undefined;
  /** Cancels the upload. Unless it has resolved by then, nothing stays published. */
  signal?: AbortSignal | undefined;
  /** Refuses attachments. */
  isMediaOnly?: boolean;
  /** For the upload record. */
  address?: ClaimedAddress;
}

/** An upload whose cleaned copy is stored in its place. */
export interface CleaningRequest extends Omit<UploadRequest, 'isMediaOnly'> {
  /** From 0 to 1, while ffmpeg converts the file. If it throws or rejects, the upload ends. */
  onProgress?: ((fraction: number) => unknown) | undefined;
}

/** An upload whose bytes are fetched from a public URL. */
export interface MirrorRequest extends Omit<UploadRequest, 'body' | 'declaredSize'> {
  url: string;
}

/** Why a file, or the way it was sent, was refused. */
export type UploadRefusalCode =
  | RefusalCode
  | 'undecodable_image'
  | 'not_media'
  | 'private_key'
  | 'wrong_length'
  | 'upload_stalled';

/** The fault lies with the file or its sender, and nothing was stored. */
export class UploadRefused extends Error {
  override readonly name = 'UploadRefused';
  readonly code: UploadRefusalCode;
  /** The program that would have cured it. */
  readonly needs: Refusal['needs'];

  constructor({ code, message, needs }: Omit<Refusal, 'code'> & { code: UploadRefusalCode }) {
    super(message);
    this.code = code;
    this.needs = needs;
  }
}

export function notMedia({ mimeType }: { mimeType: string }): UploadRefused {
  const message = `The file is ${mimeType}, which is not taken here.`;
  return new UploadRefused({ code: 'not_media', message });
}
