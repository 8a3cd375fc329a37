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

export const wmv: Format = {
  name: 'WMV',
  kind: 'video',
  types: [
    { mimeType: 'video/x-ms-asf', ext: 'wmv' },
    { mimeType: 'application/vnd.ms-asf', ext: 'asf' },
  ],
  loadCleaner,
};

export const programStream: Format = {
  name: 'MPG',
  kind: 'video',
  types: [
    { mimeType: 'video/MP1S', ext: 'mpg' },
    { mimeType: 'video/MP2P', ext: 'mpg' },
    { mimeType: 'video/mpeg', ext: 'mpg' },
  ],
  loadCleaner,
};

export const flv: Format = {
  name: 'FLV',
  kind: 'video',
  types: [{ mimeType: 'video/x-flv', ext: 'flv' }],
  loadCleaner,
};

export const ogv: Format = {
  name: 'OGV',
  kind: 'video',
  types: [{ mimeType: 'video/ogg', ext: 'ogv' }],
  loadCleaner,
};

export const amr: Format = {
  name: 'AMR',
  kind: 'audio',
  types: [{ mimeType: 'audio/amr', ext: 'amr' }],
  loadCleaner,
};

export const aiff: Format = {
  name: 'AIFF',
  kind: 'audio',
  types: [{ mimeType: 'audio/aiff', ext: 'aif' }],
  loadCleaner,
};

export const caf: Format = {
  name: 'CAF',
  kind: 'audio',
  types: [{ mimeType: 'audio/x-caf', ext: 'caf' }],
  loadCleaner,
};

export const wma: Format = {
  name: 'WMA',
  kind: 'audio',
  types: [{ mimeType: 'audio/x-ms-asf', ext: 'wma' }],
  loadCleaner,
};

/** AAC frames with no container, as some recorder apps save them. */
export const adts: Format = {
  name: 'AAC',
  kind: 'audio',
  types: [{ mimeType: 'audio/aac', ext: 'aac' }],
  loadCleaner,
};
