// EPUB 3.3. A member stays if a package document lists it.
import type { ByteSource } from '@buzz/media-validation';
import { editXml, type XmlRules } from '../../containers/xml/editor.ts';
import type { Element } from '../../containers/xml/element.ts';
import { Parts, pathKey, resolvePath } from '../../containers/zip/parts.ts';
import { isFolder, type Zip } from '../../containers/zip/reader.ts';
import { writeZip } from '../../containers/zip/writer.ts';
import { passingOver } from '../../inside.ts';
import type { Job } from '../../job.ts';
import { cannotClean, MIB, signed } from '../../limits.ts';
import { noteProperty } from '../../properties.ts';

import { NO_TIME, wordsOf } from '../../text.ts';

const OWN_FILE =
  /^mimetype$|^meta-inf\/(?:container|encryption|com\.apple\.ibooks\.display-options)\.xml$/;
/** What pages use often goes unlisted, and readers show it all the same. */
const RESOURCE = /\.(?:x?html?|css|jpe?g|png|gif|svg|webp|[ot]tf|woff2?|js|mp[34]|m4a|ncx|xpgt)$/;
const FONT_OBFUSCATION = wordsOf(
  'http://www.idpf.org/2008/embedding http://ns.adobe.com/pdf/enc#RC',
);

const KEPT_ELEMENTS = wordsOf('title language dc-metadata');
/** The properties that say how a book is shown or read aloud. */
const KEPT_PROPERTY =
  /^(?:cover|title-type|role|file-as|display-seq|fixed-layout|original-resolution|primary-writing-mode|(?:rendition|media|ibooks):.*|schema:access.*)$/;

interface Book {
  /** The keys of the package documents, and of all that they list with its type. */
  packages: string[];
  items: Map<string, string>;
  creators: Set<string>;
}

async function readBook(parts: Parts): Promise<Book> {
  const packages = new Set<string>();
  await parts.read('meta-inf/container.xml', (element) => {
    if (element.local === 'rootfile') packages.add(pathKey(element.get('full-path')));
  });
  const book: Book = { packages: [...packages], items: new Map(), creators: new Set() };
  for (const key of packages) {
    await parts.read(key, (element) => {
      if (element.local === 'item')
        book.items.set(pathKey(resolvePath(key, element.get('href'))), element.get('media-type'));
      if (element.local.toLowerCase() === 'creator') book.creators.add(element.text);
    });
  }
  return book;
}

const MAX_CREATORS = 20;
const wordsIn = (text: string): string[] =>
  text
    .slice(0, 100)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * Word processors put the account's name in `dc:creator` unasked. The stated authors are those whom
 * a page of the book names too.
 */
async function statedAuthors({ items, creators }: Book, parts: Parts): Promise<Set<string>> {
  const stated = new Set<string>();
  const candidates = [...creators].slice(0, MAX_CREATORS);
  for (const [key, type] of items) {
    if (stated.size === candidates.length) break;
    const page = type.includes('html') ? await parts.open(key) : undefined;
    if (!page) continue;
    const markup = new TextDecoder().decode(await page.read(0, MIB));
    const text = markup
      .slice(markup.indexOf('<body'))
      .replace(/<[^<>]*>/g, '')
      .toLowerCase();
    for (const name of candidates)
      if (wordsIn(name).every((word) => text.includes(word))) stated.add(name);
  }
  return stated;
}

function packageRules(job: Job, authors: ReadonlySet<string>, keepsIds: boolean): XmlRules {
  const keptIds = new Set<string>();
  let uniqueId = '';

  function isKept(element: Element): boolean {
    const local = element.local.toLowerCase();
    if (local === 'creator') return authors.has(element.text);
    if (local === 'identifier') return keepsIds || element.get('id') === uniqueId;
    if (local !== 'meta') return KEPT_ELEMENTS.has(local);
    const property = element.get('property') || element.get('name');
    const refined = element.get('refines').slice(1);
    const describesKept = !refined || keptIds.has(refined) || property.startsWith('media:');
    return describesKept && (property === 'dcterms:modified' || KEPT_PROPERTY.test(property));
  }

  return {
    element(element) {
      if (element.depth === 0) uniqueId = element.get('unique-identifier');
      if (!element.parent?.local.endsWith('metadata')) return;
      if (!isKept(element)) {
        const name = element.get('property') || element.get('name') || element.local;
        noteProperty(name, element.text || element.get('content'), job.note);
        return element.remove();
      }
      keptIds.add(element.get('id'));
      if (element.get('property') !== 'dcterms:modified' || element.text === NO_TIME) return;
      job.note('time', element.text);
      element.text = NO_TIME;
    },
    aside: (text) => text.startsWith('<?xml '),
  };
}

/** The contents and each page can name the author and the program again, in their heads. */
function headRules(job: Job, authors: ReadonlySet<string>): XmlRules {
  return {
    element(element) {
      const name = element.local === 'meta' ? element.get('name') : '';
      if (/generator|author|creator|date|created|modified/i.test(name)) {
        noteProperty(name, element.get('content'), job.note);
        element.remove();
      } else if (element.parent?.local === 'docAuthor' && !authors.has(element.text)) {
        job.note('author', element.text);
        element.parent.remove();
      }
    },
  };
}

/** Gives nothing for a file that has no package document. */
export async function cleanEpub(zip: Zip, job: Job): Promise<ByteSource | undefined> {
  const parts = new Parts(zip, job);
  const book = await readBook(parts);
  if (book.packages.length === 0) return undefined;
  if (parts.has('meta-inf/signatures.xml')) throw signed('book');
  const isProtection = (element: Element): boolean =>
    element.local === 'EncryptionMethod' && !FONT_OBFUSCATION.has(element.get('Algorithm'));
  if (await parts.some('meta-inf/encryption.xml', isProtection))
    throw cannotClean('The book is copy-protected, and its licence can name its buyer');

  const authors = await statedAuthors(book, parts);
  // Obfuscated fonts have an identifier for their key.
  const keepsIds = parts.has('meta-inf/encryption.xml');
  const members = zip.members.filter((member) => {
    const key = pathKey(member.name);
    const isKept =
      OWN_FILE.test(key) ||
      RESOURCE.test(key) ||
      book.items.has(key) ||
      book.packages.includes(key);
    if (!isKept && !isFolder(member)) job.note('other');
    return isKept;
  });
  return writeZip(zip, members, job, async (content, { name }, inner) => {
    const key = pathKey(name);
    if (book.packages.includes(key))
      return editXml(content, inner, packageRules(inner, authors, keepsIds));
    if (!/html|ncx/.test(book.items.get(key) ?? '')) return inner.clean(content);
    // Readers show pages that are not well formed.
    const page = await passingOver(editXml(content, inner, headRules(inner, authors)));
    return inner.clean(page ?? content);
  });
}
