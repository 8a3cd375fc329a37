import { documentFormat } from '../../format.ts';

export const zip = documentFormat({
  name: 'ZIP',
  types: {
    zip: 'application/zip',
    jar: 'application/java-archive',
    xpi: 'application/x-xpinstall',
    '3mf': 'model/3mf',
  },
  loadHandler: () => import('./handler.ts'),
});
