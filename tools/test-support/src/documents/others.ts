import { deflateSync } from 'node:zlib';
import { fixture } from '../paths.ts';
import { streamOf, type Members } from './containers.ts';

export const locatedPhoto = (): Buffer => fixture('refused/photo-with-gps.jpg');

const DC = 'xmlns:dc="http://purl.org/dc/elements/1.1/"';
const RDF = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description ${DC}><dc:creator>SECRET</dc:creator></rdf:Description></rdf:RDF>`;
const PHOTO = '/Subtype/Image/Width 160/Height 120/BitsPerComponent 8/ColorSpace/DeviceRGB';

/** One page with text, a photo, a link, a note and a field; a bookmark, tags and an attached photo. */
export const pdfObjects = (photo = locatedPhoto()): string[] => [
  `<</Type/Catalog/Pages 3 0 R/Met#61data 7 0 R/SpiderInfo<</V(SECRET)>>/Outlines 11 0 R
    /AcroForm<</Fields[9 0 R]/Producer(SECRET)/DA(/Author 9 Tf)/DR<</Font<</Author 15 0 R>>>>>>
    /Names<</EmbeddedFiles<</Names[(site.jpg)<</Type/Filespec/F(/Users/SECRET/site.jpg)/EF<</F 10 0 R>>>>]>>>>
    /StructTreeRoot<</Type/StructTreeRoot/K<</S/Figure/Alt(C:\\\\Users\\\\SECRET\\\\site.jpg)>>>>
    /OCProperties<</OCGs[<</Type/OCG/Name(Layer)/Usage<</CreatorInfo<</Creator(SECRET)>>>>>>]/D<<>>>>>>`,
  '<</Author(SECRET)/Title<FEFF005300450043005200450054>/CreationDate(D:20240505)>>',
  '<</Type/Pages/Kids[4 0 R]/Count 1>>',
  `<</Type/Page/Parent 3 0 R/MediaBox[0 0 300 200]/Contents 5 0 R/Metadata 7 0 R/Unheard(SECRET)
    /PieceInfo<</App<</Private(SECRET)>>>>/Resources<</Font<</Author 15 0 R>>/XObject<</Im_1 6 0 R>>>>
    /Annots[8 0 R 9 0 R<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(https://example.com/)>>>>]>>`,
  streamOf(
    '',
    'BT /Author 12 Tf 20 170 Td (Minutes \\(draft\\)) Tj ET 160 0 0 120 20 20 cm /Im_1 Do',
  ),
  streamOf(`${PHOTO}/Filter[/FlateDecode/DCTDecode]/PTEX.FileName(SECRET)`, deflateSync(photo)),
  streamOf('/Type/Metadata/Subtype/XML', RDF),
  '<</Subtype/Text/Rect[250 150 270 170]/Contents(Agreed)/T(SECRET)/M(D:20240505)/NM(SECRET)>>',
  '<</Subtype/Widget/FT/Tx/Rect[200 20 290 40]/T(town)/V(Lyon)/P 4 0 R>>',
  streamOf('/Params<</ModDate(SECRET)>>/Filter/ASCIIHexDecode', `${photo.toString('hex')}>`),
  '<</First 12 0 R/Last 12 0 R/Count 1>>',
  '<</Title(Start)/Parent 11 0 R/Dest[4 0 R/Fit]/SE<</S/P/Pg 13 0 R>>>>',
  '<</Type/Page/Parent 3 0 R/Contents 14 0 R>>',
  streamOf('', 'BT (SECRET on a deleted page) Tj ET'),
  '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/AAPL:Owner(SECRET)>>',
  '(SECRET that nothing refers to)',
];

const odf = (root: string, body: string): string =>
  `<?xml version="1.0" encoding="UTF-8"?><office:${root} ${['office', 'text', 'meta', 'config']
    .map((prefix) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${prefix}:1.0"`)
    .join(
      ' ',
    )} ${DC} xmlns:xlink="http://www.w3.org/1999/xlink" office:version="1.3">${body}</office:${root}>`;

const SIGNED = '<dc:creator>SECRET</dc:creator><dc:date>2024-05-05T10:00:00</dc:date>';

export function odtParts(): Members {
  const mimetype = 'application/vnd.oasis.opendocument.text';
  const settings = ['PrinterName', 'PrinterSetup', 'RsidRoot']
    .map(
      (name) =>
        `<config:config-item config:name="${name}" config:type="string">SECRET</config:config-item>`,
    )
    .join('');
  const listed = {
    'content.xml': odf(
      'document-content',
      `<office:body><office:text><text:tracked-changes><text:changed-region text:id="c"><text:deletion><office:change-info>${SIGNED}</office:change-info><text:p>Gone</text:p></text:deletion></text:changed-region></text:tracked-changes><text:p><text:title>Minutes</text:title><text:change text:change-id="c"/><office:annotation>${SIGNED}<meta:creator-initials>SECRET</meta:creator-initials><text:p>Agreed</text:p></office:annotation><text:a xlink:href="../../home/SECRET/plan.odt">Plan</text:a></text:p></office:text></office:body>`,
    ),
    'meta.xml': odf(
      'document-meta',
      `<office:meta><meta:generator>Writer</meta:generator><dc:title>Minutes</dc:title>${SIGNED}<meta:user-defined meta:name="Label">SECRET</meta:user-defined></office:meta>`,
    ),
    'settings.xml': odf(
      'document-settings',
      `<office:settings><config:config-item-set config:name="ooo:configuration-settings">${settings}<config:config-item config:name="PrinterIndependentLayout" config:type="string">high-resolution</config:config-item></config:config-item-set></office:settings>`,
    ),
    'Pictures/site.jpg': locatedPhoto(),
    'Thumbnails/thumbnail.png': 'SECRET',
    'Versions/Version1': 'SECRET',
  };
  const entries = ['/', ...Object.keys(listed)].map(
    (name) =>
      `<manifest:file-entry manifest:full-path="${name}" manifest:media-type="${name === '/' ? mimetype : ''}"/>`,
  );
  const manifest = `<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0" manifest:version="1.3">${entries.join('')}</manifest:manifest>`;
  return { mimetype, ...listed, 'META-INF/manifest.xml': manifest };
}

export const epubParts = (): Members => ({
  mimetype: 'application/epub+zip',
  'META-INF/container.xml':
    '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
  'META-INF/calibre_bookmarks.txt': 'SECRET',
  'iTunesMetadata.plist': 'SECRET',
  'OPS/book.opf': `<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id"><metadata ${DC}><dc:identifier id="id">minutes</dc:identifier><dc:identifier>SECRET</dc:identifier><dc:title>Minutes</dc:title><dc:creator>Stated Name</dc:creator><dc:creator id="account">SECRET</dc:creator><meta refines="#account" property="file-as">SECRET</meta><dc:contributor>SECRET</dc:contributor><meta property="dcterms:modified">2024-05-05T10:00:00Z</meta><meta name="calibre:timestamp" content="SECRET"/><meta name="cover" content="cover"/></metadata><manifest><item id="one" href="page%20one.xhtml" media-type="application/xhtml+xml"/><item id="cover" href="cover.jpg" media-type="image/jpeg"/></manifest><spine><itemref idref="one"/></spine></package>`,
  'OPS/page one.xhtml':
    '<html xmlns="http://www.w3.org/1999/xhtml"><head><meta name="generator" content="SECRET"/></head><body><p>Minutes, by Stated <b>Name</b></p></body></html>',
  'OPS/cover.jpg': locatedPhoto(),
});

export const svgText = (photo = locatedPhoto()): string => `<?xml version="1.0" encoding="UTF-8"?>
<!-- Generator: SECRET -->
<!DOCTYPE svg [<!ENTITY ns_svg "http://www.w3.org/2000/svg"><!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">]>
<?xpacket id="SECRET"?>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" xmlns:xlink="http://www.w3.org/1999/xlink" width="200" height="150"
  xmlns:ink="http://www.inkscape.org/namespaces/inkscape" ink:export-filename="/home/SECRET/a.png" content="SECRET">
<title>The site</title><desc>Created with SECRET.</desc><metadata>${RDF}</metadata>
<i:pgf><![CDATA[SECRET]]></i:pgf><view xmlns="urn:editor" name="SECRET"/>
<style><![CDATA[ g > text { fill: red } ]]></style>
<image width="160" height="120" xlink:href="data:image/jpeg;base64,${photo.toString('base64').replace(/.{76}/g, '$&&#10;')}"/>
<image xlink:href="file:///home/SECRET/missing.png"/>
<g ink:label='SECRET'><text x="5" y="140" xml:space="preserve">Caf&#233; &amp; site</text></g>
</svg>
`;
