export { describeChanges, type Change } from './changes.ts';
export {
  cleanMedia,
  type CleanedMedia,
  type CleaningOptions,
  type MediaCleaning,
} from './clean.ts';
export { UndecodableImage } from './decoder.ts';
export { makePreview, type Preview } from './preview.ts';
export { ScratchFile } from './video/scratch-file.ts';
