// The one list of document formats.
export * from './epub/format.ts';
export * from './gzip/format.ts';
export * from './html/format.ts';
export * from './ooxml/format.ts';
export * from './opaque/format.ts';
export * from './opendocument/format.ts';
export * from './pdf/format.ts';
export * from './svg/format.ts';
export * from './tar/format.ts';
export * from './zip/format.ts';
