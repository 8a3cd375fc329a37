// Small documents, made here, with `SECRET` in each place where their format holds metadata.
export { pdfOf, streamOf, tarOf, zipOf, type Members, type Packed } from './containers.ts';
export { docxParts, pptxParts, xlsxParts } from './office.ts';
export { epubParts, locatedPhoto, odtParts, pdfObjects, svgText } from './others.ts';
