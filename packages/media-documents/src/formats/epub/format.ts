import { documentFormat } from '../../format.ts';

export const epub = documentFormat({
  name: 'EPUB',
  types: { epub: 'application/epub+zip' },
  loadHandler: () => import('../zip/handler.ts'),
});
