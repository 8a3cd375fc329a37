import type { Format } from '../../format.ts';

export const tiff: Format = {
  name: 'TIFF',
  kind: 'image',
  types: [{ mimeType: 'image/tiff', ext: 'tif' }],
  loadCleaner: async () => (await import('./clean.ts')).cleanTiff,
};
