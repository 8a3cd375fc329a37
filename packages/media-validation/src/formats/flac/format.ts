import { hasAscii } from '../../bytes.ts';
import type { Format } from '../../format.ts';
import { validateFlac } from './policy.ts';
import { FLAC, SIGNATURE } from './reader.ts';

export const flac: Format = {
  name: 'FLAC',
  kind: 'audio',
  types: [FLAC, { ...FLAC, mimeType: 'audio/x-flac' }],
  recognise: (head) => (hasAscii(head, 0, SIGNATURE) ? FLAC : undefined),
  validate: validateFlac,
  loadCleaner: async () => (await import('./clean.ts')).cleanFlac,
};
