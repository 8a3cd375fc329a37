import { VIDEO_LIMITS } from '@buzz/media-validation/codec';
import { availableParallelism } from 'node:os';
import { CODECS } from './formats.ts';
import { MAX_FRAME_PIXELS, type Plan, type Step } from './plan.ts';
import type { Picture } from './probe.ts';
import { TABLE_EDGE } from './tone-map.ts';

/** Each thread holds frames of its own. */
export const THREADS = Math.min(4, availableParallelism());
const TICKS_PER_SECOND = 90_000;
const BUFFER_SECS = 2;
/** Room for sound of any usual bit rate. */
const SOUND_BITS_PER_SECOND = 400_000;
/** 25 Mbit/s for 1080p. A higher ceiling would raise the H.264 level past what phones play. */
const BITS_PER_PIXEL_SECOND = 12;

const words = (text: string): string[] => text.split(' ');

/** macOS shares one position among all who open /dev/fd/3, and subfile seeks to the start first. */
export function inputArguments(demuxer: string, size: number): string[] {
  const decoders = [...CODECS.values()].flatMap((codec) => codec.decoders).join(',');
  return words(
    `-protocol_whitelist subfile,file -format_whitelist ${demuxer} -codec_whitelist ${decoders} ` +
      `-max_pixels ${MAX_FRAME_PIXELS} -threads ${THREADS} -f ${demuxer} ` +
      `-i subfile,,start,0,end,${size},,:/dev/fd/3`,
  );
}

export const countingArguments = ({ stream }: Step): string[] =>
  words(`-map 0:${stream.index} -c copy -f null -`);

/** Shrinks to fit the policy, and to even sizes, which 4:2:0 needs. The picture is upright by then. */
function fit(): string {
  const { longEdge, shortEdge } = VIDEO_LIMITS;
  const factor = `min(1,min(${longEdge}/max(iw,ih),${shortEdge}/min(iw,ih)))`;
  const even = (edge: string): string => `'max(2,2*trunc(${edge}*${factor}/2+0.001))'`;
  return `scale=w=${even('iw')}:h=${even('ih')}`;
}

function filterGraph({ index }: Step['stream'], picture: Picture): string {
  const start = `[0:${index}]${picture.isInterlaced ? 'yadif=deint=interlaced,' : ''}${fit()}`;
  const asBt709 = 'out_color_matrix=bt709:out_range=tv,format=yuv420p,setparams=colorspace=bt709';
  if (!picture.hdr) return `${start}:${picture.isRgb ? asBt709 : 'out_range=tv,format=yuv420p'}`;
  const matrix = picture.matrix === 'bt709' ? 'bt709' : 'bt2020';
  // With planar RGB, haldclut swaps the channels (5.1 and 9.0). The way through it to packed RGB is faster.
  return (
    `${start}:in_color_matrix=${matrix},format=gbrp16le,scale,format=rgb48le[hdr];` +
    `[hdr][1:0]haldclut=clut=first,scale=${asBt709}:color_primaries=bt709:color_trc=bt709,sidedata=delete`
  );
}

function videoArguments({ video, picture }: Plan, seconds: number, maxBytes: number): string[] {
  if (video.action === 'copy') return words(`-map 0:${video.stream.index} -c:v copy`);
  const affordable = (0.95 * maxBytes * 8) / (seconds + BUFFER_SECS) - SOUND_BITS_PER_SECOND;
  const pixels = Math.min(
    picture.width * picture.height,
    VIDEO_LIMITS.longEdge * VIDEO_LIMITS.shortEdge,
  );
  const ample = Math.max(4e6, pixels * BITS_PER_PIXEL_SECOND);
  const rate = Math.round(Math.max(1e5, Math.min(affordable, ample)));
  const table = `-f rawvideo -pixel_format rgb48le -video_size ${TABLE_EDGE}x${TABLE_EDGE} -i /dev/fd/5`;
  return [
    ...(picture.hdr ? words(table) : []),
    ...words(
      `-filter_complex_threads ${THREADS} -filter_complex ${filterGraph(video.stream, picture)}[v]`,
    ),
    ...words(`-map [v] -c:v libx264 -threads ${THREADS} -preset veryfast -crf 20`),
    ...words(`-maxrate ${rate} -bufsize ${rate * BUFFER_SECS}`),
    // Each frame keeps its own time. Screen recordings and phones have no steady rate.
    ...words(`-fps_mode vfr -enc_time_base:v 1:${TICKS_PER_SECOND}`),
  ];
}

function soundArguments(sound: Step | undefined): string[] {
  if (!sound) return [];
  // Silence fills the gaps that a recorder left, or the sound would run ahead.
  const encode = 'aac -af aresample=async=1,aformat=channel_layouts=mono|stereo|5.1';
  return words(`-map 0:${sound.stream.index} -c:a ${sound.action === 'copy' ? 'copy' : encode}`);
}

/** The length and size are cut just past the policy's limits, so that a cut result is refused. */
export function conversionArguments(plan: Plan, seconds: number, maxBytes: number): string[] {
  return [
    ...videoArguments(plan, seconds, maxBytes),
    ...soundArguments(plan.sound),
    ...words(
      `-map_metadata -1 -map_chapters -1 -t ${VIDEO_LIMITS.seconds + 5} -fs ${maxBytes + 1}`,
    ),
    ...words('-f mp4 -y /dev/fd/4'),
  ];
}
