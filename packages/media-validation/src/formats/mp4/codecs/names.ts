/** What people call each codec, by the types of its sample entries. */
const NAMES: [RegExp, string][] = [
  [/^avc3$/, 'H.264 without a parameter record'],
  [/^hvc1$/, 'HEVC (H.265)'],
  [/^hev1$/, 'HEVC (H.265) without a parameter record'],
  [/^(?:dvh[1e]|dva[1v]|dav1)$/, 'Dolby Vision'],
  [/^(?:vvc1|vvi1)$/, 'VVC (H.266)'],
  [/^av01$/, 'AV1'],
  [/^vp08$/, 'VP8'],
  [/^vp09$/, 'VP9'],
  [/^mp4v$/, 'MPEG-4 Part 2'],
  [/^[sh]263$/, 'H.263'],
  [/^(?:m2v1|mp2v|hdv.|xdv.|xd5.)$/, 'MPEG-2'],
  [/^(?:jpeg|mjp[ab])$/, 'Motion JPEG'],
  [/^ap(?:c[hnso]|4[hx])$/, 'ProRes'],
  [/^AVd[nh]$/, 'DNxHD'],
  [/^dv(?:c |cp|pp|5[np]|h[2-6pq])$/, 'DV'],
  [/^png $/, 'PNG'],
  [/^rle $/, 'QuickTime Animation'],
  [/^(?:sowt|twos|[lif]pcm|in24|in32|fl32|fl64|raw |[au]law)$/, 'PCM'],
  [/^ima4$/, 'ADPCM'],
  [/^\.mp3$/, 'MP3'],
  [/^Opus$/, 'Opus'],
  [/^fLaC$/, 'FLAC'],
  [/^alac$/, 'Apple Lossless'],
  [/^apac$/, 'Apple spatial audio (APAC)'],
  [/^ac-3$/, 'AC-3'],
  [/^ec-3$/, 'E-AC-3'],
  [/^(?:samr|sawb)$/, 'AMR'],
];

export function codecName(sampleEntryType: string): string {
  const known = NAMES.find(([types]) => types.test(sampleEntryType));
  return known?.[1] ?? `the codec "${sampleEntryType.replace(/[^\w .-]/g, '?')}"`;
}
