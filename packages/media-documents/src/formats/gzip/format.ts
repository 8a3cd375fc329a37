import { documentFormat } from '../../format.ts';

export const gzip = documentFormat({
  name: 'gzip',
  types: { gz: 'application/gzip' },
  loadHandler: () => import('./handler.ts'),
});
