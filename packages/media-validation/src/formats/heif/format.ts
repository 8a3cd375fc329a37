import type { Format } from '../../format.ts';

export const heif: Format = {
  name: 'HEIC and AVIF',
  kind: 'image',
  types: [
    { mimeType: 'image/heic', ext: 'heic' },
    { mimeType: 'image/heif', ext: 'heif' },
    { mimeType: 'image/avif', ext: 'avif' },
  ],
  loadCleaner: async () => (await import('./clean.ts')).cleanHeif,
};
