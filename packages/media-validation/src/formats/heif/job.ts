/** A HEIC or AVIF still, which becomes JPEG or PNG. */
export interface HeifJob {
  kind: 'heif';
  file: Uint8Array;
  isAv1: boolean;
}
