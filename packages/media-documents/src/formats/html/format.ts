import { documentFormat } from '../../format.ts';

export const html = documentFormat({
  name: 'HTML',
  types: { html: 'text/html' },
  loadHandler: () => import('./handler.ts'),
});
