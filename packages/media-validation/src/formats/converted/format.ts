import type { Format } from '../../format.ts';

// Formats that we neither read nor store: ffmpeg converts them.

const loadCleaner: Format['loadCleaner'] = async () => (await import('./job.ts')).planConversion;

export const avi: Format = {
  name: 'AVI',
  kind: 'video',
  types: [{ mimeType: 'video/vnd.avi', ext: 'avi' }],
  loadCleaner,
};

export const transportStream: Format = {
  name: 'MPEG-TS',
  kind: 'video',
  types: [{ mimeType: 'video/mp2t', ext: 'mts' }],
  loadCleaner,
};
