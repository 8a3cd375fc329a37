// Makes the files in seeds/, with ffmpeg and exiftool. They are tiny, so that cases are cheap.
import { fixture } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import sharp, { type Sharp } from 'sharp';
import { SEED_FOLDER } from './seeds.ts';

function run(program: string, ...words: string[]): void {
  execFileSync(program, words.join(' ').split(' '), { cwd: SEED_FOLDER, stdio: 'inherit' });
}
const save = (name: string, bytes: Uint8Array): void =>
  writeFileSync(`${SEED_FOLDER}/${name}`, bytes);
const ffmpeg = (...words: string[]): void => run('ffmpeg', '-v error -y', ...words);
const tag = (...words: string[]): void => run('exiftool', '-q -m -overwrite_original', ...words);
const small = (name: string, animated = false): Sharp =>
  sharp(fixture(name), { animated }).resize(8, 8);

const STILLS: Record<string, Sharp> = {
  'plain.jpg': small('photo.jpg').jpeg(),
  'progressive.jpg': small('photo.jpg').jpeg({ progressive: true }),
  'grey.jpg': small('photo.jpg').toColourspace('b-w').jpeg(),
  'tagged.jpg': small('photo.jpg').withIccProfile('p3').jpeg(),
  'plain.png': small('transparent.png').png(),
  'palette.png': small('transparent.png').png({ palette: true, colours: 4 }),
  'tagged.png': small('transparent.png').withIccProfile('p3').png(),
  'lossy.webp': small('photo.jpg').webp(),
  'lossless.webp': small('photo.jpg').webp({ lossless: true }),
  'tagged.webp': small('transparent.png').withIccProfile('srgb').webp(),
  'animated.webp': small('animated.gif', true).webp(),
  'still.gif': small('photo.jpg').gif({ colours: 4 }),
  'animated.gif': small('animated.gif', true).gif({ colours: 4 }),
  'tagged.gif': small('animated.gif', true).gif({ colours: 4 }),
  'pages.tif': small('animated.gif', true).tiff({ compression: 'lzw' }),
  'jpeg.tif': small('photo.jpg').withIccProfile('p3').tiff({ compression: 'jpeg' }),
  'big.tif': small('photo.jpg').tiff({
    compression: 'deflate',
    bigtiff: true,
    tile: true,
    tileWidth: 16,
    tileHeight: 16,
  }),
  'turned.avif': small('transparent.png').withMetadata({ orientation: 6 }).avif(),
};
for (const [name, image] of Object.entries(STILLS)) save(name, await image.toBuffer());
for (const name of ['srgb', 'p3']) {
  const { icc } = await sharp(await small('photo.jpg').withIccProfile(name).toBuffer()).metadata();
  if (icc) save(`${name}.icc`, icc);
}

const EXIF = '-GPSLatitude=1 -GPSLongitude=1 -Make=Example -SerialNumber=1 -Artist=A';
const XMP = '-XMP:City=Nowhere -XMP:Creator=A';
tag(EXIF, XMP, '-Orientation#=6 -IPTC:City=Nowhere -Comment=c tagged.jpg');
tag(EXIF, XMP, '-ExifByteOrder=II -Comment=c tagged.png tagged.webp');
tag(XMP, '-Comment=c -ICC_Profile<=p3.icc tagged.gif');

const PICTURE = '-f lavfi -i testsrc2=size=16x16:rate=10:duration=0.4';
const SOUND = '-f lavfi -i sine=duration=0.4:sample_rate=8000';
const H264 = '-c:v libx264 -pix_fmt yuv420p -crf 45 -g 3 -c:a aac -b:a 4k -fflags +bitexact';
ffmpeg(PICTURE, '-s 4x4 -fflags +bitexact -f apng animated.png');
ffmpeg(PICTURE, '-s 4x4 -frames:v 1 -pix_fmt bgra plain.bmp');
ffmpeg(PICTURE, '-s 9x4 -frames:v 1 -pix_fmt monob palette.bmp');
run('heif-enc', '-q 10 -o tagged.heic plain.png');
tag(EXIF, XMP, 'tagged.heic');
ffmpeg(PICTURE, SOUND, H264, '-map_metadata -1 -movflags +faststart plain.mp4');
ffmpeg(PICTURE, H264, '-color_primaries bt709 -aspect 2 -metadata location=+01+001/ tagged.mp4');
ffmpeg(PICTURE, SOUND, H264, '-timecode 00:00:01:00 -movflags use_metadata_tags phone.mov');
ffmpeg(PICTURE, SOUND, H264, '-movflags frag_keyframe+empty_moov+default_base_moof fragments.mp4');
ffmpeg(PICTURE, H264, '-x264-params pic-struct=1:nal-hrd=vbr -maxrate 9k -bufsize 9k timed.mp4');
ffmpeg(PICTURE, H264, '-tag:v avc3 -movflags frag_keyframe in-band.mp4');
ffmpeg(PICTURE, SOUND, '-c:v mpeg4 -c:a libmp3lame -b:a 8k -ar 16000 foreign.mp4');
const TAGS = '-metadata artist=A -metadata location=+01+001/ -fflags +bitexact';
const BEEP = '-f lavfi -i sine=duration=0.1:sample_rate=8000';
ffmpeg(SOUND, TAGS, '-b:a 32k -write_id3v1 1 tagged.mp3');
ffmpeg(BEEP, TAGS, '-frame_size 192 -metadata_header_padding 8 tagged.flac');
ffmpeg(BEEP, TAGS, '-c:a pcm_u8 -write_bext 1 tagged.wav');
ffmpeg(BEEP, TAGS, '-c:a pcm_s24le -t 0.01 -rf64 always extensible.wav');
ffmpeg(SOUND, TAGS, '-b:a 6k -page_duration 100000 tagged.opus');
ffmpeg(SOUND, TAGS, '-page_duration 100000 tagged.ogg');
ffmpeg(SOUND, TAGS, '-b:a 6k -cluster_time_limit 100 sound.webm');
ffmpeg(PICTURE, SOUND, TAGS, '-c:v libvpx -c:a libvorbis video.webm');
tag('-Keys:GPSCoordinates=1,1 -Keys:Make=Example -Rotation=90', XMP, 'phone.mov');

// Every other pixel is transparent, and hides a colour.
const HIDING =
  '-vf scale=6:5,format=rgba,geq=r=40*X:g=9*Y:b=99*N:a=255*mod(X\\,2) -fflags +bitexact';
ffmpeg(PICTURE, HIDING, '-frames:v 2 -f apng hiding-animated.png');
ffmpeg(PICTURE, HIDING, '-frames:v 1 -pix_fmt rgba64be -flags +ildct -pred mixed interlaced.png');
ffmpeg(PICTURE, HIDING, '-frames:v 1 -pix_fmt ya8 grey-alpha.png');
run('convert', 'interlaced.png -depth 8 -profile p3.icc hiding.bmp');
run('convert', 'palette.png -alpha off -type palette -compress RLE bmp3:runs.bmp');
ffmpeg(BEEP, '-ac 2 -t 0.03 -sample_fmt s32 -frame_size 64 -metadata_header_padding 0 stereo.flac');
ffmpeg(PICTURE, '-frames:v 2 -c:v libvpx-vp9 -pix_fmt yuva420p -fflags +bitexact vp9.webm');
ffmpeg(PICTURE, '-frames:v 2 -c:v libaom-av1 -fflags +bitexact av1.webm');
run('zip', '-q -fz -fd zip64.zip still.gif');
await import('./make-movie-seeds.ts');
