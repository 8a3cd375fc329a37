import type { Format } from '../../format.ts';

export const m4a: Format = {
  name: 'M4A',
  kind: 'audio',
  types: [
    { mimeType: 'audio/mp4', ext: 'm4a' },
    { mimeType: 'audio/x-m4a', ext: 'm4a' },
  ],
};
