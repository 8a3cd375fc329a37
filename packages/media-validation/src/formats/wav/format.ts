import { hasAscii } from '../../bytes.ts';
import type { Format } from '../../format.ts';
import { validateWav } from './policy.ts';
import { OPENINGS, WAV } from './reader.ts';

export const wav: Format = {
  name: 'WAV',
  kind: 'audio',
  types: [WAV, { ...WAV, mimeType: 'audio/x-wav' }, { ...WAV, mimeType: 'audio/vnd.wave' }],
  recognise: (head) =>
    hasAscii(head, 8, 'WAVE') && OPENINGS.some((opening) => hasAscii(head, 0, opening))
      ? WAV
      : undefined,
  validate: validateWav,
  loadCleaner: async () => (await import('./clean.ts')).cleanWav,
};
