import type { Policy } from '@buzz/media-validation';
import { MAX_VIDEO_EDGES } from '@buzz/media-validation/codec';
import { availableParallelism } from 'node:os';
import { CODECS } from './formats.ts';
import {
  becomesFlac,
  hasAmr,
  MAX_FRAME_PIXELS,
  stepsOf,
  type Plan,
  type Step,
  type VideoStep,
} from './plan.ts';
import type { Picture } from './probe.ts';
import { TABLE_EDGE } from './tone-map.ts';

/** Each thread holds frames of its own. */
export const THREADS = Math.min(4, availableParallelism());
const TICKS_PER_SECOND = 90_000;
const BUFFER_SECS = 2;
const MAX_STILLS = 30;
/** Room for sound of any usual bit rate. */
const SOUND_BITS_PER_SECOND = 400_000;
/** 25 Mbit/s for 1080p. A higher ceiling would raise the H.264 level past what phones play. */
const BITS_PER_PIXEL_SECOND = 12;
/** The encoder holds 40 MB for each 4K frame that it looks ahead, so above this it looks less far. */
const MAX_PIXELS_LOOKED_FAR_AHEAD = 4_000_000;

const words = (text: string): string[] => text.split(' ');

/** macOS shares one position among all who open /dev/fd/3, and subfile seeks to the start first. */
export function inputArguments(demuxer: string, size: number, threads = THREADS): string[] {
  const decoders = [...CODECS.values()].flatMap((codec) => codec.decoders).join(',');
  return words(
    `-protocol_whitelist subfile,file -format_whitelist ${demuxer} -codec_whitelist ${decoders} ` +
      `-max_pixels ${MAX_FRAME_PIXELS} -threads ${threads} -f ${demuxer} ` +
      `-i subfile,,start,0,end,${size},,:/dev/fd/3`,
  );
}

export const countingArguments = (plan: Plan): string[] =>
  words(`-map 0:${stepsOf(plan)[0]?.stream.index} -c copy -f null -`);

/** Shrinks to fit the policy, and to even sizes, which 4:2:0 needs. The picture is upright by then. */
function fit(): string {
  const { long, short } = MAX_VIDEO_EDGES;
  const factor = `min(1,min(${long}/max(iw,ih),${short}/min(iw,ih)))`;
  const even = (edge: string): string => `'max(2,2*trunc(${edge}*${factor}/2+0.001))'`;
  return `scale=w=${even('iw')}:h=${even('ih')}`;
}

const TABLE_INPUT = words(
  `-f rawvideo -pixel_format rgb48le -video_size ${TABLE_EDGE}x${TABLE_EDGE} -i /dev/fd/5`,
);

/** Continues a scale filter, and ends in RGB of standard range. */
function toneMapping({ matrix }: Picture): string {
  // With planar RGB, haldclut swaps the channels (5.1 and 9.0). The way through it to packed RGB is faster.
  // It passes over frames that come before its table, and an edit list can give frames negative times.
  return (
    `:in_color_matrix=${matrix === 'bt709' ? 'bt709' : 'bt2020'},format=gbrp16le,scale,format=rgb48le[hdr];` +
    '[1:0]setpts=-86400/TB[table];[hdr][table]haldclut=clut=first'
  );
}

/** H.264 has no transparency, and the colours under it must not come to light. */
const overWhite = (alpha: number): string =>
  `format=rgba[colours];[0:${alpha}]format=gray[alpha];[colours][alpha]alphamerge,split[top][under];` +
  '[under]lutrgb=r=255:g=255:b=255:a=255[white];[white][top]overlay=format=rgb,';

function pictureGraph({ stream, picture, alpha }: VideoStep): string {
  const first = alpha
    ? overWhite(alpha.index)
    : picture.isInterlaced
      ? 'yadif=deint=interlaced,'
      : '';
  const start = `[0:${stream.index}]${first}${fit()}`;
  const asBt709 = 'out_color_matrix=bt709:out_range=tv,format=yuv420p,setparams=colorspace=bt709';
  if (picture.hdr)
    return `${start}${toneMapping(picture)},scale=${asBt709}:color_primaries=bt709:color_trc=bt709,sidedata=delete`;
  return `${start}:${picture.isRgb || alpha ? asBt709 : 'out_range=tv,format=yuv420p'}`;
}

function videoArguments(video: VideoStep, seconds: number, maxBytes: number): string[] {
  const { action, stream, picture } = video;
  if (action === 'copy') return words(`-map 0:${stream.index} -c:v copy`);
  const affordable = (0.95 * maxBytes * 8) / (seconds + BUFFER_SECS) - SOUND_BITS_PER_SECOND;
  const pixels = Math.min(
    picture.width * picture.height,
    MAX_VIDEO_EDGES.long * MAX_VIDEO_EDGES.short,
  );
  const ample = Math.max(4e6, pixels * BITS_PER_PIXEL_SECOND);
  const rate = Math.round(Math.max(1e5, Math.min(affordable, ample)));
  return [
    ...(picture.hdr ? TABLE_INPUT : []),
    ...words(`-filter_complex_threads ${THREADS} -filter_complex ${pictureGraph(video)}[v]`),
    ...words(`-map [v] -c:v libx264 -threads ${THREADS} -preset veryfast -crf 20`),
    ...words(`-maxrate ${rate} -bufsize ${rate * BUFFER_SECS}`),
    ...(pixels > MAX_PIXELS_LOOKED_FAR_AHEAD
      ? words('-rc-lookahead 4 -x264-params sync-lookahead=0')
      : []),
    // Each frame keeps its own time. Screen recordings and phones have no steady rate.
    ...words(`-fps_mode vfr -enc_time_base:v 1:${TICKS_PER_SECOND}`),
  ];
}

/** Each track keeps its loudness and its start, as in a player that plays them all. */
function mixGraph(sounds: readonly Step[]): string {
  const aligned = sounds.map(
    ({ stream: { index } }) =>
      `[0:${index}]aresample=48000:async=1:first_pts=0,aformat=channel_layouts=stereo[s${index}];`,
  );
  const inputs = sounds.map(({ stream }) => `[s${stream.index}]`);
  return `${aligned.join('')}${inputs.join('')}amix=inputs=${sounds.length}:normalize=0[a]`;
}

function soundArguments(plan: Plan): string[] {
  const [sound, ...others] = plan.sounds;
  if (!sound) return [];
  if (others.length > 0) return words(`-filter_complex ${mixGraph(plan.sounds)} -map [a] -c:a aac`);
  // Silence fills the gaps that a recorder left, or the sound would run ahead.
  const encode = 'aac -af aresample=async=1,aformat=channel_layouts=mono|stereo|5.1';
  const codec = becomesFlac(plan) ? 'flac' : sound.action === 'copy' ? 'copy' : encode;
  return words(`-map 0:${sound.stream.index} -c:a ${codec}`);
}

/** The length and size are cut just past the policy's limits, so that a cut result is refused. */
export function conversionArguments(plan: Plan, seconds: number, policy: Policy): string[] {
  const maxBytes = policy.maxBytes[plan.video ? 'video' : 'audio'];
  const cut = (option: string, limit: number): string[] =>
    Number.isFinite(limit) ? [option, String(limit)] : [];
  return [
    ...(plan.video ? videoArguments(plan.video, seconds, maxBytes) : []),
    ...soundArguments(plan),
    ...words('-map_metadata -1 -map_chapters -1'),
    ...(plan.video ? cut('-t', policy.maxDurationSecs + 5) : []),
    ...(hasAmr(plan) ? words('-max_error_rate 1') : []),
    ...cut('-fs', maxBytes + 1),
    ...words(`-f ${becomesFlac(plan) ? 'flac' : plan.video ? 'mp4' : 'ipod'} -y /dev/fd/4`),
  ];
}

export interface Stills {
  width: number;
  height: number;
  /** Every so many frames, one is taken. */
  step: number;
  picture: Picture;
}

/** Upright frames of the first stream, as raw RGB. */
export function stillsArguments({ width, height, step, picture }: Stills): string[] {
  const graph = `[0:0]framestep=${step},scale=${width}:${height}${picture.hdr ? toneMapping(picture) : ''}`;
  return [
    ...(picture.hdr ? TABLE_INPUT : []),
    ...words(`-filter_complex ${graph} -fps_mode passthrough -frames:v ${MAX_STILLS}`),
    ...words('-pix_fmt rgb24 -f rawvideo -y /dev/fd/4'),
  ];
}
