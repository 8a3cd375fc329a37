// For a package that does the jobs which `clean` hands back, as @buzz/media-transform does.
export { inTellingOrder, Removals } from './clean/removed.ts';
export * from './formats/mp4/codec.ts';
export * from './images/codec.ts';
export { refusal } from './refusal.ts';
