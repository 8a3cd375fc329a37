// Names, paths and the words that every format uses for them.
import { ascii, indexOfAscii, type NoteRemoval } from '@buzz/media-validation/format';

export const includesAscii = (bytes: Uint8Array, text: string): boolean =>
  indexOfAscii(bytes, text) !== -1;

/** The words of a table, which is easier to read without quotes and commas. */
export const wordsOf = (table: string): ReadonlySet<string> => new Set(table.trim().split(/\s+/));

/** Stands where a format requires a time. */
export const NO_TIME = '1980-01-01T00:00:00Z';

export const isPseudonym = (name: string): boolean => /^Author(?: \d+)?$/.test(name);

/** Calls the people of one document "Author 1", "Author 2" and so on, as they first appear. */
export function pseudonyms(note: NoteRemoval): (name: string) => string {
  const given = new Map<string, string>();
  return (name) => {
    if (name === '') return name;
    const pseudonym = given.get(name) ?? `Author ${given.size + 1}`;
    given.set(name, pseudonym);
    if (!isPseudonym(name)) note('author', name);
    return pseudonym;
  };
}

const LOCAL_PATH =
  /^(?:file:|[a-z]:[\\/]|\\\\|~\/|\.\.[\\/]|Macintosh HD:|\/(?:[a-z]|Users|home|root|var|private|tmp|Volumes|mnt|media|storage|Documents and Settings)\/)/i;
const HOME_FOLDER =
  /(?:[a-z]:|file:|\.\.|^|["'])[\\/]+(?:Users|home|Documents(?: |%20)and(?: |%20)Settings)[\\/]+[^\\/]+[\\/]/i;
/** OneDrive's addresses hold the account's name or number. */
const PERSONAL_DRIVE = /^https?:\/\/(?:d\.docs\.live\.net|[\w-]+\.sharepoint\.com)\//i;

export const isLocalPath = (text: string): boolean => LOCAL_PATH.test(text);
export const isOnPersonalDrive = (text: string): boolean => PERSONAL_DRIVE.test(text);
export const namesHomeFolder = (text: string): boolean => HOME_FOLDER.test(text);

/** A relative path that names no home folder gives nothing away, and may work for the reader. */
export const isTellingPath = (text: string): boolean =>
  isLocalPath(text) && (!text.startsWith('..') || namesHomeFolder(text));

/** The last name in a path. That of a bare home folder would be its owner's. */
export function fileNameOf(path: string, note: NoteRemoval): string {
  const names = path.split(path.startsWith('Macintosh HD:') ? ':' : /[\\/]|%5c/i);
  if (names.length === 1) return path;
  note('path', path);
  return (/^(?:Users|home)$/i.test(names.at(-2) ?? '') ? '' : names.at(-1)) || 'file';
}

export const MESSAGE_HEAD_BYTES = 32_768;

/** By headers that only mail programs write. A patch from git has a `From` too. */
export function isEmail(head: Uint8Array): boolean {
  if (!/^(?:From |[\w-]+:)/.test(ascii(head, 0, 80))) return false;
  const [headers = ''] = ascii(head, 0, MESSAGE_HEAD_BYTES).split(/\n\r?\n/, 1);
  return (
    /^From:.*(?:\r?\n[ \t].*)*@/im.test(headers) &&
    /^(?:Received:|Message-ID:|Content-Type: multipart)/im.test(headers)
  );
}

export const isNotebook = (head: Uint8Array): boolean => /^\{\s*"cells":/.test(ascii(head, 0, 32));

/** Content that stays, and is easy to overlook. */
export const REMARKS = {
  comments: 'It has comments. Their text stays, with any names written in it.',
  deletions: 'It has tracked deletions. The deleted text can still be read.',
  hiddenText: 'It has hidden text.',
  hiddenSheets: 'It has hidden sheets.',
  hiddenSlides: 'It has hidden slides.',
  notes: 'It has speaker notes.',
  cropped: 'It has cropped pictures. The parts that were cropped away are still in the file.',
  homeFolder: 'A link, field or formula in it names a home folder.',
  connections: 'It has data connections, which can name servers, accounts and folders.',
  objects: 'It has macros or embedded objects of other programs, which are not looked into.',
  xfa: 'It has an XFA form, whose template and data stay.',
  redactions:
    'It has redactions that are marked but not applied. The text under them can still be read.',
  uncleaned: 'It has an email or a notebook, whose headers and pictures are not cleaned.',
  history: 'It has a .git folder, whose history names its authors.',
} as const;
