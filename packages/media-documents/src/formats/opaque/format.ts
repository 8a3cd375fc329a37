// Formats that are known to carry metadata, and that we cannot rewrite. Cleaning stops at them.
import { documentFormat } from '../../format.ts';

export const legacyOffice = documentFormat({
  name: 'Legacy Office, RTF and XML',
  types: {
    doc: 'application/msword',
    xls: 'application/vnd.ms-excel',
    ppt: 'application/vnd.ms-powerpoint',
    cfb: 'application/x-cfb',
    rtf: 'application/rtf',
    xml: 'application/xml',
  },
  loadHandler: () => import('./handler.ts'),
});

export const postScript = documentFormat({
  name: 'PostScript',
  types: { eps: 'application/eps', ps: 'application/postscript' },
  loadHandler: () => import('./handler.ts'),
});

export const otherArchives = documentFormat({
  name: 'Other archives',
  types: {
    '7z': 'application/x-7z-compressed',
    rar: 'application/x-rar-compressed',
    xz: 'application/x-xz',
    bz2: 'application/x-bzip2',
    zst: 'application/zstd',
    lz: 'application/x-lzip',
    cab: 'application/vnd.ms-cab-compressed',
    ar: 'application/x-unix-archive',
    cpio: 'application/x-cpio',
  },
  loadHandler: () => import('./handler.ts'),
});
