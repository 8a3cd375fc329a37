import type { Format } from '../../format.ts';
import { validateMp3 } from './policy.ts';
import { endsWithin, MP3, startsRun } from './reader.ts';

export const mp3: Format = {
  name: 'MP3',
  kind: 'audio',
  types: [MP3, { ...MP3, mimeType: 'audio/mp3' }],
  recognise(head) {
    // Some encoders and taggers leave zeros before the first frame.
    const start = head.findIndex((byte) => byte !== 0);
    return startsRun(head, start, 4) || endsWithin(head, start, 3) ? MP3 : undefined;
  },
  validate: validateMp3,
  loadCleaner: async () => (await import('./clean.ts')).cleanMp3,
};
