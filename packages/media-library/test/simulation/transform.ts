// Stands in for @buzz/media-transform in the bundle.
import { makePreview as decode } from '../../../media-transform/dist/index.js';
import { remembered } from './previews.ts';

export * from '../../../media-transform/dist/index.js';
export const makePreview = remembered(decode);
