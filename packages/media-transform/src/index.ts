export { describeChanges, type Change } from './changes.ts';
export { cleanMedia, type MediaOptions, type MediaOutcome, type ReadyMedia } from './clean.ts';
export { UndecodableImage } from './decoder.ts';
export { makePreview, type Preview } from './preview.ts';
export type { InTurn } from './turns.ts';
export { ConversionInterrupted, makePoster, ScratchFile } from './video/index.ts';
export { threadsOf } from './threads.ts';
