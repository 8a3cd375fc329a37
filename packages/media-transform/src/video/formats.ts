import type { ByteSource, FileType } from '@buzz/media-validation';

interface Container {
  name: string;
  demuxer: string;
}

/** The containers that only ffmpeg reads, by their sniffed type. None of them can name another file. */
const CONTAINERS = new Map<string, Container>([
  ['video/webm', { name: 'WebM', demuxer: 'matroska' }],
  ['video/matroska', { name: 'Matroska', demuxer: 'matroska' }],
  ['video/vnd.avi', { name: 'AVI', demuxer: 'avi' }],
  ['video/mp2t', { name: 'MPEG-TS', demuxer: 'mpegts' }],
]);

export const containerOf = ({ mimeType }: FileType): Container | undefined =>
  CONTAINERS.get(mimeType);

interface Codec {
  name: string;
  decoders: string[];
}

const codec = (id: string, name: string, ...others: string[]): [string, Codec] => [
  id,
  { name, decoders: [id, ...others] },
];

/** The only codecs that ffmpeg may decode, by its name for each. */
export const CODECS: ReadonlyMap<string, Codec> = new Map([
  codec('h264', 'H.264'),
  codec('hevc', 'HEVC (H.265)'),
  codec('av1', 'AV1', 'libdav1d', 'libaom-av1'),
  codec('vp8', 'VP8'),
  codec('vp9', 'VP9'),
  codec('mpeg4', 'MPEG-4 Part 2'),
  codec('mpeg2video', 'MPEG-2'),
  codec('h263', 'H.263'),
  codec('mjpeg', 'Motion JPEG'),
  codec('prores', 'ProRes'),
  codec('dnxhd', 'DNxHD'),
  codec('dvvideo', 'DV'),
  codec('aac', 'AAC'),
  codec('aac_latm', 'AAC'),
  codec('mp2', 'MP2'),
  codec('mp3', 'MP3', 'mp3float'),
  codec('opus', 'Opus'),
  codec('vorbis', 'Vorbis'),
  codec('flac', 'FLAC'),
  codec('alac', 'Apple Lossless'),
  codec('ac3', 'AC-3'),
  codec('eac3', 'E-AC-3'),
  codec('amr_nb', 'AMR', 'amrnb'),
  codec('amr_wb', 'AMR', 'amrwb'),
  ...['ima_qt', 'ima_wav', 'ms'].map((kind) => codec(`adpcm_${kind}`, 'ADPCM')),
  ...['u8', 's8', 'alaw', 'mulaw', 'bluray'].map((kind) => codec(`pcm_${kind}`, 'PCM')),
  ...['s16', 's24', 's32', 'f32', 'f64'].flatMap((kind) => [
    codec(`pcm_${kind}le`, 'PCM'),
    codec(`pcm_${kind}be`, 'PCM'),
  ]),
]);

/** How Matroska and AVI name codecs in their headers. */
const SPELLINGS: [string, RegExp][] = [
  ['h264', /V_MPEG4\/ISO\/AVC|vids[hx]264/i],
  ['hevc', /V_MPEGH\/ISO\/HEVC/],
  ['av1', /V_AV1/],
  ['vp8', /V_VP8/],
  ['vp9', /V_VP9/],
  ['mpeg4', /V_MPEG4\/ISO\/ASP|vids(?:xvid|divx|dx50|fmp4)/i],
  ['mjpeg', /V_MJPEG|vidsMJPG/],
];
const HEADER_BYTES = 16 * 1024;

/** Such as "VP9 in WebM", as far as one can tell without ffmpeg. */
export async function describeVideo(source: ByteSource, { name }: Container): Promise<string> {
  const header = Buffer.from(await source.read(0, HEADER_BYTES)).toString('latin1');
  const found = CODECS.get(SPELLINGS.find(([, spelling]) => spelling.test(header))?.[0] ?? '');
  return found ? `${found.name} in ${name}` : name;
}
