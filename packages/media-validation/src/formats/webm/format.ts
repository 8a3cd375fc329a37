import type { Format } from '../../format.ts';

export const webm: Format = {
  name: 'WebM and Matroska',
  kind: 'video',
  types: [
    { mimeType: 'video/webm', ext: 'webm' },
    { mimeType: 'video/matroska', ext: 'mkv' },
  ],
  loadCleaner: async () => (await import('../converted/job.ts')).planConversion,
};
