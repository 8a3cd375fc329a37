import type { Format } from '../../format.ts';

export const bmp: Format = {
  name: 'BMP',
  kind: 'image',
  types: [{ mimeType: 'image/bmp', ext: 'bmp' }],
  loadCleaner: async () => (await import('./clean.ts')).cleanBmp,
};
