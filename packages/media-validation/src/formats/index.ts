// The one list of formats. Sniffing, limits, validation, cleaning, serving and docs/formats.md read it.
export * from './bmp/format.ts';
export * from './converted/format.ts';
export * from './flac/format.ts';
export * from './gif/format.ts';
export * from './heif/format.ts';
export * from './jpeg/format.ts';
export * from './m4a/format.ts';
export * from './mp3/format.ts';
export * from './mp4/format.ts';
export * from './ogg/format.ts';
export * from './png/format.ts';
export * from './tiff/format.ts';
export * from './wav/format.ts';
export * from './webm/format.ts';
export * from './webp/format.ts';
