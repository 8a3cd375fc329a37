import { finish, finishByConversion } from '../../audio/finish.ts';
import { noteCover, noteStray, noteTag, readForReport, textOf } from '../../audio/tags.ts';
import { concatenate, madeOnDemand, type ByteSource } from '../../byte-source.ts';
import { hasAscii } from '../../bytes.ts';
import { Removals, type NoteRemoval } from '../../clean/removed.ts';
import type { Cleaner } from '../../clean/result.ts';
import {
  asFloat,
  asUint,
  childOf,
  childrenOf,
  element,
  floatOf,
  headerOf,
  type Element,
  type ElementHeader,
} from '../../containers/ebml.ts';
import { join, lengthOf, type Part } from '../../join.ts';
import { malformed, Unreadable, type Place } from '../../refusal.ts';
import { groupRule, ID } from './elements.ts';
import { DEFAULT_SCALE } from './policy.ts';
import {
  blockCounter,
  blocksIn,
  FILE,
  isOpusAlone,
  numberIn,
  readElement,
  readLayout,
  readPart,
  textIn,
  tracksIn,
  type Layout,
  type Track,
} from './reader.ts';
import { keptChildren, writeTracks } from './tracks.ts';

const MAX_PARTS_READ = 50;
const INFO_TAGS = { title: ID.title, date: ID.date, software: ID.writingApp };

function noteTags(parent: Element, note: NoteRemoval, depth = 0): void {
  const [name, value] = [childOf(parent, ID.tagName), childOf(parent, ID.tagString)];
  if (name) noteTag(textOf(name.body), value ? textOf(value.body) : '', note);
  for (const child of childrenOf(parent))
    if (depth < 4 && (child.id === ID.tag || child.id === ID.simpleTag))
      noteTags(child, note, depth + 1);
}

async function noteDropped(
  source: ByteSource,
  { parts, end }: Layout,
  note: NoteRemoval,
): Promise<void> {
  const structure: number[] = [ID.tracks, ID.cluster, ID.cues, ID.seekHead];
  for (const part of parts.filter(({ id }) => !structure.includes(id)).slice(0, MAX_PARTS_READ)) {
    const body = await readForReport(source, part);
    if (part.id === ID.info) {
      for (const [name, id] of Object.entries(INFO_TAGS)) {
        const value = childOf(await readElement(source, part), id)?.body;
        if (value?.length) noteTag(name, id === ID.date ? '' : textOf(value), note);
      }
    } else if (part.id === ID.attachments) noteCover(body, note);
    else if (part.id === ID.tags && body.length === part.end - part.start)
      noteTags({ ...part, body }, note);
    else note(part.id === ID.chapters ? 'text' : 'other');
  }
  const tail = await readForReport(source, { start: end, end: source.size });
  // Leaving out a break that more frames follow would shorten the recording in silence.
  if (tail.some((byte, at) => byte === 0x1f && at > 0 && hasAscii(tail, at, '\x1f\x43\xb6\x75')))
    throw new Unreadable(
      malformed({ element: 'data', offset: end }, 'breaks the run of WebM clusters'),
    );
  noteStray(tail, note);
}

interface Choice {
  tracks: readonly Track[];
  /** The track by whose frames a player seeks. */
  lead: Track;
  isStored: boolean;
}

function rewriteCluster(
  cluster: Element,
  { tracks, lead, isStored }: Choice,
  note: NoteRemoval,
  count?: (place: Place) => void,
): { parts: Part[]; keyframeTime: number | undefined; endTime: number } {
  const start = numberIn(cluster, ID.timestamp) ?? 0;
  const blocks = [...blocksIn(cluster, count)].filter(({ track }) =>
    tracks.some(({ number }) => number === track),
  );
  const body = blocks.map(({ element: block }) =>
    block.id === ID.blockGroup
      ? join(element(block.id, keptChildren(block, groupRule(isStored), note)))
      : cluster.body.subarray(block.offset - cluster.start, block.end - cluster.start),
  );
  const leading = blocks.filter(({ track }) => track === lead.number);
  const keyframe = leading.find(({ isKeyframe }) => isKeyframe);
  const [last = 0, before = last] = leading.map(({ time }) => time).sort((a, b) => b - a);
  return {
    parts: element(ID.cluster, [...element(ID.timestamp, [asUint(start)]), ...body]),
    keyframeTime: keyframe && Math.max(0, start + keyframe.time),
    // The last frame is taken to be as long as the one before it.
    endTime: start + last + Math.max(1, last - before),
  };
}

interface ClusterPlan {
  original: ElementHeader;
  size: number;
  keyframeTime: number | undefined;
  endTime: number;
}

/** Browsers record without an index, and some cannot seek until a file has one. */
function writeCues(clusters: readonly ClusterPlan[], lead: Track, firstPosition: number): Part[] {
  let position = firstPosition;
  const points = clusters.flatMap(({ size, keyframeTime }) => {
    const place = [
      ...element(ID.cueTrack, [asUint(lead.number)]),
      // Of fixed width, so that the index is as long wherever the clusters start.
      ...element(ID.cueClusterPosition, [asUint(position, 6)]),
    ];
    position += size;
    if (keyframeTime === undefined) return [];
    const time = element(ID.cueTime, [asUint(keyframeTime)]);
    return element(ID.cuePoint, [...time, ...element(ID.cueTrackPositions, place)]);
  });
  return points.length > 0 ? element(ID.cues, [join(points)]) : [];
}

/** A live recording states no duration, so it gets that of its frames. */
function writeInfo(info: Element, clusters: readonly ClusterPlan[]): Part[] {
  const stated = floatOf(childOf(info, ID.duration)?.body ?? new Uint8Array());
  const measured = clusters.reduce((end, { endTime }) => Math.max(end, endTime), 1);
  return element(ID.info, [
    ...element(ID.timestampScale, [asUint(numberIn(info, ID.timestampScale) || DEFAULT_SCALE)]),
    ...element(ID.duration, [asFloat(stated > 1 && stated < Infinity ? stated : measured)]),
    ...element(ID.muxingApp, []),
    ...element(ID.writingApp, []),
  ]);
}

const writeFileHeader = (docType: string): Part[] =>
  element(ID.ebml, [
    // EBML's two versions and its widths, the type, and that type's two versions.
    ...Object.entries({ 0x4286: 1, 0x42f7: 1, 0x42f2: 4, 0x42f3: 8, 0x4287: 4, 0x4285: 2 }).flatMap(
      ([id, value]) => element(Number(id), [[value]]),
    ),
    ...element(ID.docType, [docType]),
  ]);

/** Opus alone is stored. Anything else is stripped in the same way, and then needs converting. */
export const cleanWebm: Cleaner = async (source, context) => {
  const removals = new Removals();
  const { note } = removals;
  const layout = await readLayout(source);
  const all = tracksIn(await readPart(source, layout, ID.tracks));
  const tracks = all.filter(
    ({ kind, entry }) => kind !== 'other' && numberIn(entry, ID.flagEnabled) !== 0,
  );
  if (tracks.length < all.length) note('extra_tracks');
  const lead = tracks.find(({ kind }) => kind === 'video') ?? tracks[0];
  if (!lead) throw new Unreadable(malformed(FILE, 'has no picture and no sound'));
  const choice = { tracks, lead, isStored: isOpusAlone(tracks) };
  await noteDropped(source, layout, note);

  const count = blockCounter();
  const clusters: ClusterPlan[] = [];
  for (const original of layout.parts.filter(({ id }) => id === ID.cluster)) {
    const { parts, ...times } = rewriteCluster(
      await readElement(source, original),
      choice,
      note,
      count,
    );
    clusters.push({ original, size: lengthOf(parts), ...times });
  }
  const description = [
    ...writeInfo(await readPart(source, layout, ID.info), clusters),
    ...writeTracks(tracks, choice.isStored, note),
  ];
  const firstPosition = lengthOf([...description, ...writeCues(clusters, lead, 0)]);
  const stated = childOf(await readElement(source, layout.header), ID.docType);
  const isWebm = choice.isStored || (stated !== undefined && textIn(stated) === 'webm');
  const content = concatenate([
    join([
      ...writeFileHeader(isWebm ? 'webm' : 'matroska'),
      headerOf(
        ID.segment,
        clusters.reduce((end, { size }) => end + size, firstPosition),
      ),
      ...description,
      ...writeCues(clusters, lead, firstPosition),
    ]),
    ...madeOnDemand(clusters, async ({ original }) =>
      join(rewriteCluster(await readElement(source, original), choice, () => {}).parts),
    ),
  ]);
  return (choice.isStored ? finish : finishByConversion)(content, removals, context);
};
