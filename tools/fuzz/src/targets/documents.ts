import { withDocuments } from '@buzz/media-documents';
import {
  docxParts,
  epubParts,
  odtParts,
  pdfObjects,
  pdfOf,
  pptxParts,
  streamOf,
  svgText,
  tarOf,
  xlsxParts,
  zipOf,
  type Members,
} from '@buzz/test-support/documents';
import { gunzipSync, gzipSync } from 'node:zlib';
import { bytes, overwritten, u32le } from '../bytes.ts';
import { writeZip } from '../containers/zip.ts';
import { mutateMember, mutateTar } from '../mutate/archives.ts';
import { mutateAnywhere } from '../mutate/bytes.ts';
import { mutateMarkup } from '../mutate/markup.ts';
import { oneOf, readingOnce, repeatedly, type Mutator } from '../mutate/mutator.ts';
import { mutatePdf, packedPdf } from '../mutate/pdf.ts';
import { seed } from '../seeds.ts';
import { checkFile } from './media.ts';
import type { Target } from './target.ts';

const policy = withDocuments();
const target = (shares: number, seeds: Buffer[], mutate: Mutator<Buffer>): Target<Buffer> => ({
  shares,
  seeds,
  mutate,
  check: (input) => checkFile(input, { policy }),
});

/** Small, and with a comment to remove. */
const PHOTO = bytes('\xff\xd8\xff\xfe\0\x03A', seed('grey.jpg').subarray(2));
const anywhere = repeatedly(mutateAnywhere);

const ONE_PAGE = [
  '<</Type/Catalog/Pages 3 0 R>>',
  '<</Author(A)>>',
  '<</Type/Pages/Kids[4 0 R]/Count 1>>',
  '<</Type/Page/Parent 3 0 R/Contents 5 0 R>>',
  streamOf('', 'BT ET'),
];
const encryptedPdf = (revision: number): Buffer =>
  bytes(
    pdfOf([...ONE_PAGE, `<</Filter/Standard/R ${revision}/P -4/Length 40/O(o)/U(u)>>`])
      .toString('latin1')
      .replace('/Info', '/Encrypt 6 0 R/Info'),
  );
const XFA = '<rdf:RDF><rdf:Description>A</rdf:Description></rdf:RDF>';
const PDFS = [
  ...[ONE_PAGE, pdfObjects(PHOTO)].flatMap((objects) => [pdfOf(objects), packedPdf(objects)]),
  ...[2, 3, 5].map(encryptedPdf),
  pdfOf([...ONE_PAGE.with(0, '<</Pages 3 0 R/AcroForm<</XFA 6 0 R>>>>'), streamOf('', XFA)]),
];

const packageOf = (parts: Members): Buffer =>
  writeZip(
    Object.entries(parts).map(([name, content]) => [
      name,
      typeof content === 'string' ? Buffer.from(content) : PHOTO,
    ]),
  );
const packages = (shares: number, ...samples: Members[]): Target<Buffer> =>
  target(shares, samples.map(packageOf), mutateMember);

const RELATIONSHIP = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const SMALL_DOCX = {
  '[Content_Types].xml': '<Types><Default Extension="xml" ContentType="a/xml"/></Types>',
  '_rels/.rels': `<Relationships><Relationship Id="a" Type="${RELATIONSHIP}/officeDocument" Target="word/document.xml"/><Relationship Id="b" Type="${RELATIONSHIP}/core-properties" Target="c.xml"/></Relationships>`,
  'word/document.xml': '<w:document><w:fldSimple w:instr="TITLE"/></w:document>',
  'c.xml': '<c><dc:title>T</dc:title><dc:creator>A</dc:creator></c>',
};

const MEMBERS = { 'a/photo.jpg': PHOTO, '._a': '\0\x05\x16\x07', b: 'text'.repeat(20) };
const PAX = '20 path=long/name.a\n11 size=80\n';
const TAR = tarOf({ b: MEMBERS.b });
const TARS = [
  tarOf(MEMBERS),
  ...['x', 'g', 'L', 'K', 'S', '2'].map((pax) => tarOf({ pax: PAX, b: MEMBERS.b }, { pax })),
];
const ZIPS = [
  zipOf(MEMBERS),
  zipOf({ mimetype: 'a', b: 'b' }),
  writeZip([['in.tar', TAR]]),
  writeZip([['oci-layout', seed('tagged.jpg')]]),
  writeZip([['in.zip', writeZip([['a.jpg', PHOTO]])]]),
  seed('zip64.zip'),
];

/** With every optional field: extra data, a name and a comment. */
const NAMED_GZIP = bytes(
  '\x1f\x8b\x08\x1c',
  u32le(1),
  '\0\x03\x01\0an\0c\0',
  gzipSync('a').subarray(10),
);
const unpacked = readingOnce(gunzipSync);
const mutatePacked: Mutator<Buffer> = (random, file) =>
  gzipSync(mutateTar(random, unpacked(file) ?? TAR), { level: 1 });

const PHOTO_URI = `data:image/jpeg;base64,${PHOTO.toString('base64')}`;
const PAGES = [
  `<!doctype html><html><img src="${PHOTO_URI}"/><p>a</p></html>`,
  `<html><style>a{background:url(${PHOTO_URI})}</style><a style="b:url(&quot;data:a/b;base64,QQ%3D&#61;&quot;)"/></html>`,
];

const COMPOUND = bytes('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1', Buffer.alloc(760));
const OPAQUE = [
  ...['WordDocument', 'EncryptedPackage'].map((name) =>
    overwritten(COMPOUND, 640, Buffer.from(name, 'utf16le')),
  ),
  ...[
    '{\\rtf1{\\author A}}',
    '%!PS-Adobe-3.0 EPSF-3.0\n%%For: A\n',
    '<?xml version="1.0"?><?mso-application a?><a/>',
    '7z\xbc\xaf\x27\x1c\0\x04\x06\xf1\x07\x01',
    'Rar!\x1a\x07\x01\0\0\0\0\0\0\x04\0\0',
  ].map((text) => bytes(text)),
];

export const DOCUMENT_TARGETS = {
  pdf: target(6, PDFS, mutatePdf),
  office: packages(4, docxParts(), SMALL_DOCX, xlsxParts(), pptxParts()),
  opendocument: packages(2, odtParts()),
  epub: packages(3, epubParts()),
  zip: target(3, ZIPS, oneOf(anywhere, anywhere, mutateMember)),
  tar: target(2, TARS, repeatedly(mutateTar)),
  gzip: target(
    1,
    [gzipSync(TAR), gzipSync(PHOTO), NAMED_GZIP, bytes(NAMED_GZIP, NAMED_GZIP, 'tail')],
    oneOf(anywhere, anywhere, mutatePacked),
  ),
  svg: target(3, [Buffer.from(svgText(PHOTO))], mutateMarkup),
  html: target(
    1,
    PAGES.map((page) => bytes(page)),
    mutateMarkup,
  ),
  opaque: target(1, OPAQUE, anywhere),
};
