// The keys that stay, by the kind of dictionary. They are those of ISO 32000-2 that show or do something.
import { wordsOf } from '../../text.ts';
import type { Dictionary } from './objects.ts';

const STREAM = 'Filter DecodeParms';
const FIELD = 'FT Parent Kids T TU TM Ff V DV AA DA Q DS RV DR Opt TI I MaxLen Lock SV';

const KEYS = {
  catalog:
    wordsOf(`Type Version Extensions Pages PageLabels Names Dests ViewerPreferences PageLayout
    PageMode Outlines Threads OpenAction AA URI AcroForm StructTreeRoot MarkInfo Lang OutputIntents
    OCProperties Requirements Collection NeedsRendering AF`),
  names: wordsOf('Dests AP JavaScript Pages Templates EmbeddedFiles Renditions XFAResources'),
  page: wordsOf(`Type Parent Kids Count Resources MediaBox CropBox BleedBox TrimBox ArtBox BoxColorInfo
    Contents Rotate Group B Dur Trans Annots AA StructParents PZ SeparationInfo Tabs
    TemplateInstantiated PresSteps UserUnit VP AF OutputIntents`),
  annotation:
    wordsOf(`Type Subtype Rect Contents P F AP AS Border C StructParent OC AF ca CA BM Lang
    T Popup RC IRT Subj RT IT ExData Open Name State StateModel A Dest H PA QuadPoints BS DA Q DS CL BE
    RD LE L IC LL LLE Cap LLO CP Measure CO Vertices Path InkList Sy Parent FS Sound Movie MK AA MN
    FixedPrint RO OverlayText Repeat Rotate 3DD 3DV 3DA 3DI 3DB 3DU RichMediaContent RichMediaSettings`),
  widget:
    wordsOf(`Type Subtype Rect Contents P F AP AS Border C StructParent OC ca CA BM Lang H MK A BS
    PMD DataPrep ${FIELD}`),
  field: wordsOf(`Type ${FIELD}`),
  form: wordsOf('Fields NeedAppearances SigFlags CO DR DA Q XFA'),
  xobject:
    wordsOf(`${STREAM} Type Subtype Width Height ColorSpace BitsPerComponent Intent ImageMask Mask
    Decode ColorTransform Interpolate Alternates SMask SMaskInData Matte StructParent StructParents OC AF Measure
    PtData FormType BBox Matrix Resources Group`),
  file: wordsOf('Type FS F UF EF RF Desc CI AFRelationship'),
  embeddedFile: wordsOf(`${STREAM} Type Subtype`),
  thread: wordsOf('Type F'),
  layerUsage: wordsOf('Language Export Zoom Print View PageElement'),
} as const;

export type Kind = keyof typeof KEYS | 'map' | 'appearances' | 'embeddedFiles' | 'xfa' | 'other';

/** The keys of these dictionaries are the document's own names, such as `F1`, which no rule applies to. */
const MAPS = wordsOf(`Font XObject ExtGState ColorSpace Pattern Shading Properties CharProcs Dests
  RoleMap RoleMapNS ClassMap Colorants Solidities DotGain HT Schema CI`);

/** Fonts, colours, actions and tags have hundreds of keys, and lose these. */
const METADATA =
  wordsOf(`Metadata PieceInfo LastModified Author Creator Producer CreationDate ModDate
  CreatorInfo OPI Thumb SourceInfo DocumentID InstanceID`);
/** Annex E: a vendor's own keys have its prefix, as in `PTEX.FileName` and `AAPL:Keywords`. */
const VENDORS_KEY = /^(?:[A-Za-z]{2,8}[_:.]|XX)/;

/** What a value is, by the key that leads to it. Its own entries may still say otherwise. */
export function kindUnder(holder: Kind, key: string): Kind {
  if (holder === 'embeddedFiles') return 'embeddedFile';
  if (holder === 'appearances') return 'map';
  if (holder === 'map') return 'other';
  if (holder === 'catalog' && key === 'Names') return 'names';
  if (holder === 'catalog' && key === 'Threads') return 'thread';
  if (holder === 'form' && key === 'Fields') return 'field';
  if ((holder === 'field' || holder === 'widget') && (key === 'Kids' || key === 'Parent'))
    return 'field';
  if (key === 'AP' && holder !== 'names') return 'appearances';
  if (key === 'XFA') return 'xfa';
  if (key === 'AcroForm') return 'form';
  if (key === 'EF' || key === 'RF') return 'embeddedFiles';
  if (key === 'Usage') return 'layerUsage';
  if (key === 'Annots') return 'annotation';
  return MAPS.has(key) ? 'map' : 'other';
}

export function kindOf(
  dictionary: Dictionary,
  isStream: boolean,
  expected: Kind,
  nameOf: (key: string) => unknown,
): Kind {
  if (expected === 'catalog') return expected;
  if (isStream) {
    if (expected === 'embeddedFile' || nameOf('Type') === '/EmbeddedFile') return 'embeddedFile';
    const subtype = nameOf('Subtype');
    return subtype === '/Image' || subtype === '/Form' ? 'xobject' : 'other';
  }
  if (expected === 'map' || expected === 'appearances') return expected;
  const type = nameOf('Type');
  if (type === '/Page' || type === '/Pages' || type === '/Template') return 'page';
  if (expected === 'field' && dictionary.has('Rect')) return 'widget';
  if (
    expected === 'annotation' ||
    type === '/Annot' ||
    (dictionary.has('Rect') && dictionary.has('Subtype'))
  )
    return nameOf('Subtype') === '/Widget' || dictionary.has('FT') ? 'widget' : 'annotation';
  if (type === '/Filespec' || type === '/F' || dictionary.has('EF')) return 'file';
  return type === '/Thread' ? 'thread' : expected;
}

export function isKept(kind: Kind, key: string): boolean {
  if (kind === 'map' || kind === 'appearances' || kind === 'embeddedFiles') return true;
  return kind === 'other' || kind === 'xfa'
    ? !METADATA.has(key) && !VENDORS_KEY.test(key)
    : KEYS[kind].has(key);
}
