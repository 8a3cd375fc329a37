import { M4A } from '../../containers/iso/brands.ts';
import type { Format } from '../../format.ts';
import { validateMp4 } from '../mp4/validate.ts';

/** An MP4 that holds only sound. Its tracks decide that, whatever brand the file states. */
export const m4a: Format = {
  name: 'M4A',
  kind: 'audio',
  types: [M4A, { mimeType: 'audio/x-m4a', ext: 'm4a' }],
  validate: validateMp4,
  loadCleaner: async () => (await import('../mp4/clean.ts')).cleanMovie,
};
