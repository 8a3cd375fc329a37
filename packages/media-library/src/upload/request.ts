import type { Refusal, RefusalCode } from '@buzz/media-validation';

export interface Community {
  /** A lowercase UUID. */
  id: string;
  /** What a blob's key is appended to, after a slash. */
  baseUrl: string;
}

/** As a proxy reported them. Whatever is not a public address, with a valid port, is dropped. */
export interface ClaimedAddress {
  ip?: string | undefined;
  port?: string | undefined;
}

export interface UploadRequest {
  community: Community;
  /** A public key in hex. */
  uploader: string;
  body: AsyncIterable<Uint8Array>;
  /** With it, a file over its limit is refused after its first bytes. */
  declaredSize?: number | undefined;
  /** Called with the hash before the body is validated or stored. It throws to refuse. */
  authorize?: (body: { sha256: string; isVideo: boolean }) => void;
  /** Refuses attachments. */
  isMediaOnly?: boolean;
  /** For the upload record. */
  address?: ClaimedAddress;
}

export interface CleaningRequest extends Omit<UploadRequest, 'isMediaOnly'> {
  /** Stops a conversion. */
  signal?: AbortSignal;
}

export interface MirrorRequest extends Omit<UploadRequest, 'body' | 'declaredSize'> {
  url: string;
  signal?: AbortSignal;
}

export type UploadRefusalCode =
  | RefusalCode
  | 'undecodable_image'
  | 'not_media'
  | 'wrong_length'
  | 'upload_stalled';

/** The fault lies with the file or its sender, and nothing was stored. */
export class UploadRefused extends Error {
  override readonly name = 'UploadRefused';
  readonly code: UploadRefusalCode;

  constructor({ code, message }: Refusal | { code: UploadRefusalCode; message: string }) {
    super(message);
    this.code = code;
  }
}

export function notMedia({ mimeType }: { mimeType: string }): UploadRefused {
  const message = `Only images and video are taken here, and the file is ${mimeType}. Upload it as an attachment.`;
  return new UploadRefused({ code: 'not_media', message });
}
