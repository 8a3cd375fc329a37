import { zipOf, type Members } from './containers.ts';
import { locatedPhoto } from './others.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MICROSOFT = 'http://schemas.microsoft.com/office';
const OFFICE = 'application/vnd.openxmlformats-officedocument';
const WORD = `xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${LINKS}" xmlns:v="urn:schemas-microsoft-com:vml"`;
const EXCEL = `xmlns="${SCHEMAS}/spreadsheetml/2006/main" xmlns:r="${LINKS}"`;
const SLIDES = `xmlns:p="${SCHEMAS}/presentationml/2006/main" xmlns:a="${SCHEMAS}/drawingml/2006/main" xmlns:r="${LINKS}"`;
const TIME = '2024-05-05T10:00:00Z';

/** Each is `type target`. Its id is the last word of its type, and a target with a colon is external. */
function links(...rows: string[]): string {
  const elements = rows.map((row) => {
    const [type = '', target = ''] = row.split(' ');
    const mode = target.includes(':') ? ' TargetMode="External"' : '';
    return `<Relationship Id="${type.split('/').at(-1)}" Type="${type.includes('/') ? type : `${LINKS}/${type}`}" Target="${target}"${mode}/>`;
  });
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${elements.join('')}</Relationships>`;
}

/** `types` are by part, and the first is the main part. */
function packageOf(types: Members<string>, parts: Members): Members {
  const overrides = Object.entries({ ...types, 'docProps/custom.xml': 'custom-properties' }).map(
    ([name, type]) => `<Override PartName="/${name}" ContentType="${OFFICE}.${type}+xml"/>`,
  );
  const defaults = Object.entries({
    rels: 'application/vnd.openxmlformats-package.relationships+xml',
    xml: 'application/xml',
    jpg: 'image/jpeg',
    bin: 'application/octet-stream',
    xlsx: `${OFFICE}.spreadsheetml.sheet`,
  }).map(([extension, type]) => `<Default Extension="${extension}" ContentType="${type}"/>`);
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">${defaults.join('')}${overrides.join('')}<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/></Types>`,
    '_rels/.rels': links(
      `officeDocument ${Object.keys(types)[0]}`,
      `${SCHEMAS}/package/2006/relationships/metadata/core-properties docProps/core.xml`,
      'extended-properties docProps/app.xml',
      'custom-properties docProps/custom.xml',
      `${MICROSOFT}/2020/02/relationships/classificationlabels docMetadata/LabelInfo.xml`,
    ),
    ...parts,
    'docProps/core.xml': `<coreProperties xmlns="${SCHEMAS}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:creator>SECRET</dc:creator></coreProperties>`,
    'docProps/app.xml': `<Properties xmlns="${SCHEMAS}/officeDocument/2006/extended-properties"><Application>Office</Application><Company>SECRET</Company></Properties>`,
    'docProps/custom.xml': `<Properties xmlns="${SCHEMAS}/officeDocument/2006/custom-properties"><!--SECRET--></Properties>`,
    'docMetadata/LabelInfo.xml': '<label id="SECRET"/>',
    'unreachable.xml': '<SECRET/>',
  };
}

const by = (author: string): string => `w:id="1" w:author="${author}" w:date="${TIME}"`;

export const docxParts = (): Members =>
  packageOf(
    {
      'word/document.xml': 'wordprocessingml.document.main',
      'word/settings.xml': 'wordprocessingml.settings',
      'word/comments.xml': 'wordprocessingml.comments',
    },
    {
      'word/document.xml': `<w:document ${WORD}><w:body><w:p w:rsidR="SECRET"><w:ins ${by('SECRET')}><w:r><w:t>Minutes</w:t></w:r></w:ins><w:del ${by('SECRET &amp; co')}><w:r><w:delText>Gone</w:delText></w:r></w:del><w:r><w:commentReference w:id="1"/></w:r></w:p><w:sdt><w:sdtPr><w:dataBinding w:xpath="/a" w:storeItemID="SECRET"/></w:sdtPr><w:sdtContent><w:p><w:r><w:t>Bound</w:t></w:r></w:p></w:sdtContent></w:sdt><w:p><w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText> DOCPROPERTY Client </w:instrText></w:r><w:r><w:fldChar w:fldCharType="separate"/></w:r><w:r><w:t>Shown</w:t></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r><w:r><w:pict><v:shape alt="C:\\Users\\SECRET\\site.jpg" style="width:160pt;height:120pt"><v:imagedata r:id="image" croptop="100f"/></v:shape></w:pict></w:r></w:p></w:body></w:document>`,
      'word/_rels/document.xml.rels': links(
        'settings settings.xml',
        'comments comments.xml',
        'image media/site.jpg',
        'package embeddings/Book.xlsx',
        'hyperlink https://example.com/a/b',
        'oleObject file:///C:\\Users\\SECRET\\Book.xlsx!Sheet1!R1C1:R2C2',
        'customXml ../customXml/item1.xml',
        `${MICROSOFT}/2011/relationships/people people.xml`,
        'http://vendor.example/state state.xml',
      ),
      'word/settings.xml': `<w:settings ${WORD}><w:attachedTemplate r:id="attachedTemplate"/><w:docVars><w:docVar w:name="a" w:val="SECRET"/></w:docVars><w:rsids><w:rsid w:val="SECRET"/></w:rsids></w:settings>`,
      'word/_rels/settings.xml.rels': links('attachedTemplate file:///C:/Users/SECRET/SECRET.dotx'),
      'word/comments.xml': `<w:comments ${WORD}><w:comment ${by('SECRET')} w:initials="SECRET"><w:p><w:r><w:t>Agreed</w:t></w:r></w:p></w:comment></w:comments>`,
      'word/people.xml': '<people author="SECRET"/>',
      'word/state.xml': '<SECRET/>',
      'word/media/site.jpg': locatedPhoto(),
      'word/embeddings/Book.xlsx': zipOf(xlsxParts()),
      'customXml/item1.xml': '<a>SECRET</a>',
    },
  );

export const xlsxParts = (rows = '<row r="1"><c r="A1"><f>6*7</f><v>42</v></c></row>'): Members =>
  packageOf(
    {
      'xl/workbook.xml': 'spreadsheetml.sheet.main',
      'xl/sheet.xml': 'spreadsheetml.worksheet',
      'xl/comments.xml': 'spreadsheetml.comments',
    },
    {
      'xl/workbook.xml': `<workbook ${EXCEL} xmlns:mc="${SCHEMAS}/markup-compatibility/2006"><fileSharing userName="SECRET"/><mc:AlternateContent><mc:Choice Requires="r"><absPath url="C:\\Users\\SECRET\\"/></mc:Choice></mc:AlternateContent><sheets><sheet name="Sums" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': links(
        'worksheet sheet.xml',
        `${MICROSOFT}/2017/10/relationships/person person.xml`,
      ),
      'xl/person.xml':
        '<personList><person displayName="SECRET" userId="S::SECRET" providerId="SECRET"/></personList>',
      'xl/sheet.xml': `<worksheet ${EXCEL}><sheetData>${rows}</sheetData><pageSetup orientation="landscape" r:id="printerSettings"/></worksheet>`,
      'xl/_rels/sheet.xml.rels': links('printerSettings printer.bin', 'comments comments.xml'),
      'xl/comments.xml': `<comments ${EXCEL}><authors><author>SECRET</author><author>tc={1}</author></authors><commentList><comment ref="A1" authorId="0"><text><r><t>SECRET:</t></r><r><t>Note: agreed</t></r></text></comment></commentList></comments>`,
      'xl/printer.bin': 'SECRET',
    },
  );

const shapes = (text: string): string =>
  `<p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/><p:sp><p:nvSpPr><p:cNvPr id="2" name="Text" descr="/Users/SECRET/a.png"/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr><p:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="4000000" cy="900000"/></a:xfrm></p:spPr><p:txBody><a:bodyPr/><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld>`;

export const pptxParts = (): Members =>
  packageOf(
    {
      'ppt/presentation.xml': 'presentationml.presentation.main',
      'ppt/slide.xml': 'presentationml.slide',
      'ppt/notes.xml': 'presentationml.notesSlide',
    },
    {
      'ppt/presentation.xml': `<p:presentation ${SLIDES}><p:sldIdLst><p:sldId id="256" r:id="slide"/></p:sldIdLst><p:sldSz cx="9144000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/><p:extLst><p:ext uri="vendor"><state r:id="state"/></p:ext></p:extLst></p:presentation>`,
      'ppt/_rels/presentation.xml.rels': links(
        'slide slide.xml',
        'commentAuthors authors.xml',
        `${MICROSOFT}/2016/11/relationships/changesInfo changes.xml`,
        'http://vendor.example/state state.bin',
      ),
      'ppt/slide.xml': `<p:sld ${SLIDES}>${shapes('Minutes')}</p:sld>`,
      'ppt/_rels/slide.xml.rels': links('notesSlide notes.xml'),
      'ppt/notes.xml': `<p:notes ${SLIDES}>${shapes('Speak slowly')}</p:notes>`,
      'ppt/authors.xml': `<p:cmAuthorLst ${SLIDES}><p:cmAuthor id="0" name="SECRET" initials="SECRET" lastIdx="1" clrIdx="0"><p:extLst><p:ext uri="presence"><presenceInfo userId="SECRET"/></p:ext></p:extLst></p:cmAuthor></p:cmAuthorLst>`,
      'ppt/changes.xml': '<chgData name="SECRET"/>',
      'ppt/state.bin': 'SECRET',
    },
  );
