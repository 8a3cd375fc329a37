import { documentFormat } from '../../format.ts';

export const svg = documentFormat({
  name: 'SVG',
  types: { svg: 'image/svg+xml' },
  loadHandler: () => import('./handler.ts'),
});
