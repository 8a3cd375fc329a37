/** One stream, from the summary that ffmpeg logs when it opens a file. */
export interface Stream {
  index: number;
  kind: string;
  codec: string;
  /** The rest of its line: pixel format, colours, size and disposition. */
  details: string;
  /** The lines below it: tags and side data. */
  notes: string;
}

export interface Probe {
  streams: Stream[];
  seconds: number | undefined;
  tags: { name: string; value: string }[];
}

const STREAM = /^ +Stream #0:(\d+)(?:\[0x[\da-f]+\])?(?:\(.*?\))?: (\w+): ([\w-]+)(.*)([^]*)/;
/** These describe the stream, not its maker. */
const TECHNICAL_TAG = /^(?:DURATION|BPS|NUMBER_OF_|_STATISTICS|alpha_mode|stereo_mode)/i;

/** ffprobe gives the same as JSON, but gives up on a file with any track that it may not decode. */
export function readProbe(log: string): Probe {
  const summary = /^Input #0[^]*/m.exec(log)?.[0] ?? '';
  const streams = summary.split(/\n(?= {2,4}Stream #0:)/).flatMap((section) => {
    const [, index, kind = '', codec = '', details = '', notes = ''] = STREAM.exec(section) ?? [];
    return index ? { index: Number(index), kind, codec, details, notes } : [];
  });
  const clock = /^ {2}Duration: (\d+):(\d+):(\d+(?:\.\d+)?)/m.exec(summary)?.slice(1);
  // Where Matroska starts late, as part of a split recording does, some writers state the end instead.
  const isLengthUnsure = /^Input #0, matroska[^]*^ {2}Duration: .*, start: [1-9]/m.test(summary);
  const lines = [...summary.matchAll(/^( +)Metadata:\n((?:\1 {2}.*\n)+)/gm)].flatMap(
    ([, , block = '']) => block.split('\n'),
  );
  const tags = lines.map((line) => {
    const [name = '', ...value] = line.split(':');
    // The log was read a byte at a time.
    return { name: name.trim(), value: Buffer.from(value.join(':'), 'latin1').toString() };
  });
  return {
    streams,
    seconds: isLengthUnsure ? undefined : clock?.reduce((sum, part) => sum * 60 + Number(part), 0),
    tags: tags.filter(({ name }) => name && !TECHNICAL_TAG.test(name)),
  };
}

export const isCoverArt = ({ details }: Stream): boolean => details.includes('(attached pic)');

export interface Picture {
  width: number;
  height: number;
  hdr: 'pq' | 'hlg' | undefined;
  primaries: string | undefined;
  matrix: string | undefined;
  isRgb: boolean;
  /** 4:2:0 in 8 bits, which every device decodes. */
  isPlain420: boolean;
  isInterlaced: boolean;
  /** Dolby Vision's profile 5 has no picture underneath that other players could show. */
  isOnlyDolbyVision: boolean;
}

export function pictureOf({ details, notes }: Stream): Picture {
  const [, width, height] = /, (\d+)x(\d+)/.exec(details) ?? [];
  const [, matrix, primaries, transfer] =
    /[( ]([\w-]+)\/([\w-]+)\/([\w-]+)[,)]/.exec(details) ?? [];
  return {
    width: Number(width ?? 0),
    height: Number(height ?? 0),
    hdr: transfer === 'smpte2084' ? 'pq' : transfer === 'arib-std-b67' ? 'hlg' : undefined,
    primaries,
    matrix,
    isRgb: /, (?:gbr|a?rgb|a?bgr)/.test(details),
    isPlain420: /, yuvj?420p[(,]/.test(details),
    isInterlaced: /(?:top|bottom) (?:coded )?first/.test(details),
    isOnlyDolbyVision: /DOVI configuration record:.*compatibility id: 0/.test(notes),
  };
}
