import { MP4, QUICKTIME } from '../../containers/iso/brands.ts';
import type { Format } from '../../format.ts';
import { validateMp4 } from './validate.ts';

const loadCleaner: Format['loadCleaner'] = async () => (await import('./clean.ts')).cleanMovie;

export const mp4: Format = {
  name: 'MP4',
  kind: 'video',
  types: [MP4],
  validate: validateMp4,
  loadCleaner,
};

/** They have MP4's boxes, and cleaning makes them MP4. */
export const quicktime: Format = {
  name: 'MOV and 3GP',
  kind: 'video',
  types: [
    QUICKTIME,
    { mimeType: 'video/x-m4v', ext: 'm4v' },
    { mimeType: 'video/3gpp', ext: '3gp' },
    { mimeType: 'video/3gpp2', ext: '3g2' },
    { mimeType: 'application/mp4', ext: 'bmff' },
  ],
  loadCleaner,
};
