import { hasAscii } from '../bytes.ts';
import { checkGif } from '../formats/gif/policy.ts';
import { checkJpeg } from '../formats/jpeg/policy.ts';
import { pixelRefusal, sizeRefusal, type ValidationOptions } from '../limits.ts';
import { checkPng } from '../formats/png/policy.ts';
import { PNG_SIGNATURE } from '../formats/png/reader.ts';
import { refusal, type Place, type Report } from '../refusal.ts';
import {
  Findings,
  refused,
  type AcceptedImage,
  type Dimensions,
  type FileType,
  type Verdict,
} from '../verdict.ts';
import { checkWebp } from '../formats/webp/policy.ts';

export interface ImageFormat extends FileType {
  limit: 'image' | 'gif';
  hasSignature: (head: Uint8Array) => boolean;
  /** Reports what is off the allowlist, and returns the dimensions with where they stand. */
  check: (bytes: Uint8Array, report: Report, options: ValidationOptions) => Dimensions & Place;
}

export const IMAGE_FORMATS: readonly ImageFormat[] = [
  {
    mimeType: 'image/jpeg',
    ext: 'jpg',
    limit: 'image',
    hasSignature: (head) => hasAscii(head, 0, '\xff\xd8\xff'),
    check: checkJpeg,
  },
  {
    mimeType: 'image/png',
    ext: 'png',
    limit: 'image',
    hasSignature: (head) => hasAscii(head, 0, PNG_SIGNATURE),
    check: checkPng,
  },
  {
    mimeType: 'image/webp',
    ext: 'webp',
    limit: 'image',
    hasSignature: (head) => hasAscii(head, 0, 'RIFF') && hasAscii(head, 8, 'WEBP'),
    check: checkWebp,
  },
  {
    mimeType: 'image/gif',
    ext: 'gif',
    limit: 'gif',
    hasSignature: (head) => hasAscii(head, 0, 'GIF87a') || hasAscii(head, 0, 'GIF89a'),
    check: checkGif,
  },
];

export function imageFormatOf(head: Uint8Array): ImageFormat | undefined {
  return IMAGE_FORMATS.find((format) => format.hasSignature(head));
}

/** Checks a JPEG, PNG, WebP or GIF without decoding any pixel. */
export function validateImage(
  bytes: Uint8Array,
  options: ValidationOptions = {},
): Verdict<AcceptedImage> {
  const format = imageFormatOf(bytes);
  if (!format)
    return refused(refusal('unsupported_type', 'The file is not a JPEG, PNG, GIF or WebP image'));
  const tooLarge = sizeRefusal(format.limit, bytes.length, options);
  if (tooLarge) return refused(tooLarge);

  const findings = new Findings();
  try {
    const { width, height, ...header } = format.check(bytes, findings.report, options);
    const wrongSize = pixelRefusal(header, { width, height });
    if (wrongSize) findings.report(wrongSize);
    return findings.conclude({
      kind: 'image',
      mimeType: format.mimeType,
      ext: format.ext,
      width,
      height,
    });
  } catch (error) {
    return findings.concludeAfter(error);
  }
}
