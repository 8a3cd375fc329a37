import { noteVorbisComments } from '../../audio/tags.ts';
import { OPUS, segmentsOf, VORBIS } from '../../audio/xiph.ts';
import { haveSameBytes, u8 } from '../../bytes.ts';
import type { NoteRemoval } from '../../clean/removed.ts';
import { asUint, childOf, childrenOf, element, type Element } from '../../containers/ebml.ts';
import { join, type Part } from '../../join.ts';
import { refusal, Unreadable } from '../../refusal.ts';
import { writeHeader } from '../flac/clean.ts';
import { STREAMINFO_BYTES } from '../flac/reader.ts';
import { ANY_TRACK, ID, STORED, type Allowlist } from './elements.ts';
import { holdsElements, judgeChildren, textIn, type Track } from './reader.ts';

/** Writes again the children that the allowlist has, but for those that the caller writes itself. */
export function keptChildren(
  parent: Element,
  allowlist: Allowlist,
  note: NoteRemoval,
  except: readonly number[] = [],
): Part[] {
  return [...judgeChildren(parent, allowlist)].flatMap(([child, rule]) => {
    if (except.includes(child.id)) return [];
    if (!rule) note('other');
    return rule
      ? element(child.id, holdsElements(rule) ? keptChildren(child, rule, note) : [child.body])
      : [];
  });
}

/** Vorbis and Theora have three packets here, the second with comments, after the lengths of two. */
function withoutComments(packets: Uint8Array, noComments: Uint8Array, note: NoteRemoval): Part[] {
  let at = 1;
  const readLength = (): number => {
    let length = 0;
    while (u8(packets, at) === 255) length += u8(packets, at++);
    return length + u8(packets, at++);
  };
  const [headerLength, commentsLength] = [readLength(), readLength()];
  const header = packets.subarray(at, (at += headerLength));
  const comments = packets.subarray(at, (at += commentsLength));
  if (!haveSameBytes(comments, noComments))
    noteVorbisComments(comments.subarray(VORBIS.commentsSignature.length), note);
  return [
    [2],
    segmentsOf(header),
    segmentsOf(noComments),
    header,
    noComments,
    packets.subarray(at),
  ];
}

/** What a decoder is set up with. Some codecs keep their tags there too. */
function codecSetup(codec: string, setup: Uint8Array, note: NoteRemoval): Part[] {
  switch (codec) {
    case 'A_OPUS':
      return [setup.subarray(0, OPUS.headerLength(setup))];
    case 'A_VORBIS':
      return withoutComments(setup, VORBIS.noComments, note);
    case 'V_THEORA':
      return withoutComments(setup, join(['\x81theora', new Uint8Array(8)]), note);
    case 'A_FLAC':
      return [writeHeader(setup.subarray(8, 8 + STREAMINFO_BYTES))];
    default:
      return [setup];
  }
}

function refuseEncrypted({ entry }: Track): void {
  const encodings = childOf(entry, ID.contentEncodings);
  const isEncrypted = (each: Element): boolean =>
    each.id === ID.contentEncoding && childOf(each, ID.contentEncryption) !== undefined;
  if (encodings && [...childrenOf(encodings)].some(isEncrypted))
    throw new Unreadable(refusal('unsupported_codec', 'The WebM file is encrypted'));
}

export function writeTracks(
  tracks: readonly Track[],
  isStored: boolean,
  note: NoteRemoval,
): Part[] {
  const allowlist = isStored ? STORED[ID.tracks][ID.trackEntry] : ANY_TRACK;
  const hasChoice = tracks.filter(({ kind }) => kind === 'audio').length > 1;
  const entries = tracks.flatMap((track) => {
    refuseEncrypted(track);
    const { entry, number, codec } = track;
    const setup = childOf(entry, ID.codecPrivate);
    // A language tells sound tracks apart. On a lone one it only tells the device's setting.
    const stated = hasChoice ? childOf(entry, ID.language) : undefined;
    const language = stated && /^[a-z]{3}$/.test(textIn(stated)) ? textIn(stated) : 'und';
    return element(ID.trackEntry, [
      ...keptChildren(entry, allowlist, note, [ID.trackUid, ID.language, ID.codecPrivate]),
      ...element(ID.trackUid, [asUint(number)]),
      ...element(ID.language, [language]),
      ...(setup ? element(ID.codecPrivate, codecSetup(codec, setup.body, note)) : []),
    ]);
  });
  return element(ID.tracks, entries);
}
