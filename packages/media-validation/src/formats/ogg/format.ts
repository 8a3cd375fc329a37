import type { Format } from '../../format.ts';
import { validateOgg } from './policy.ts';
import { OGG, typeOfOgg } from './reader.ts';

export const ogg: Format = {
  name: 'Ogg',
  kind: 'audio',
  types: [OGG, { mimeType: 'audio/opus', ext: 'opus' }],
  recognise: typeOfOgg,
  validate: validateOgg,
  loadCleaner: async () => (await import('./clean.ts')).cleanOgg,
};
