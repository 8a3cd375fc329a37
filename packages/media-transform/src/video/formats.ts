import type { FileType } from '@buzz/media-validation';

/** ffmpeg's readers, for the sniffed types that only it reads. None of them can name another file. */
const DEMUXERS: [string, RegExp][] = [
  ['matroska', /\/(?:webm|matroska)$/],
  ['avi', /\/vnd\.avi$/],
  ['mpegts', /\/mp2t$/],
  ['mpeg', /^video\/MP(?:1S|2P)$/],
  ['mpegvideo', /^video\/mpeg$/],
  ['asf', /ms-asf$/],
  ['flv', /\/x-flv$/],
  ['ogg', /\/ogg\b/],
  ['wav', /\/wav$/],
  ['amr', /\/amr$/],
  ['aiff', /\/aiff$/],
  ['caf', /\/x-caf$/],
  ['aac', /\/aac$/],
];

export const demuxerOf = ({ mimeType }: FileType): string | undefined =>
  DEMUXERS.find(([, types]) => types.test(mimeType))?.[0];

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
  codec('mpeg1video', 'MPEG-1'),
  codec('mpeg2video', 'MPEG-2'),
  codec('h263', 'H.263'),
  codec('mjpeg', 'Motion JPEG'),
  codec('prores', 'ProRes'),
  codec('dnxhd', 'DNxHD'),
  codec('dvvideo', 'DV'),
  codec('theora', 'Theora'),
  codec('flv1', 'Sorenson Spark', 'flv'),
  codec('vp6f', 'VP6'),
  codec('msmpeg4v2', 'MPEG-4 Part 2'),
  codec('msmpeg4v3', 'MPEG-4 Part 2', 'msmpeg4'),
  ...['wmv1', 'wmv2', 'wmv3', 'vc1'].map((id) => codec(id, 'Windows Media Video')),
  ...['v1', 'v2', 'pro', 'voice', 'lossless'].map((kind) =>
    codec(`wma${kind}`, 'Windows Media Audio'),
  ),
  codec('nellymoser', 'Nellymoser'),
  codec('speex', 'Speex', 'libspeex'),
  codec('gsm_ms', 'GSM'),
  codec('aac', 'AAC'),
  codec('aac_latm', 'AAC'),
  codec('mp2', 'MP2', 'mp2float'),
  codec('mp3', 'MP3', 'mp3float'),
  codec('opus', 'Opus'),
  codec('vorbis', 'Vorbis'),
  codec('flac', 'FLAC'),
  codec('alac', 'Apple Lossless'),
  codec('ac3', 'AC-3'),
  codec('eac3', 'E-AC-3'),
  codec('amr_nb', 'AMR', 'amrnb'),
  codec('amr_wb', 'AMR', 'amrwb'),
  ...['ima_qt', 'ima_wav', 'ms', 'swf'].map((kind) => codec(`adpcm_${kind}`, 'ADPCM')),
  ...['u8', 's8', 'alaw', 'mulaw', 'bluray', 'dvd'].map((kind) => codec(`pcm_${kind}`, 'PCM')),
  ...['s16', 's24', 's32', 'f32', 'f64'].flatMap((kind) => [
    codec(`pcm_${kind}le`, 'PCM'),
    codec(`pcm_${kind}be`, 'PCM'),
  ]),
]);

export const LOSSLESS_SOUND = /^(?:pcm_|alac$|flac$|wmalossless$)/;
