export { UndecodableImage } from './decoder.ts';
export { makePreview, type Preview } from './preview.ts';
