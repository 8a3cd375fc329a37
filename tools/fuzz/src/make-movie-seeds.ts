// Makes the seeds of the codecs other than H.264 in MP4's boxes, with ffmpeg.
import { runVideoTool } from '@buzz/test-support';
import { join } from 'node:path';
import { SEED_FOLDER } from './seeds.ts';

const PICTURE = '-f lavfi -i testsrc2=size=16x16:rate=10:duration=0.4';
const SOUND = '-f lavfi -i sine=duration=0.2:sample_rate=8000';
const HEVC = '-c:v libx265 -crf 45 -x265-params log-level=none:info=0:keyint=2:max-cll=1,1';

const MOVIES = {
  'hevc.mp4': `${PICTURE} ${HEVC} -tag:v hvc1`,
  'hevc-in-band.mp4': `${PICTURE} ${HEVC}:repeat-headers=1 -movflags frag_keyframe`,
  'trimmed.mp4': `-ss 0.15 -i ${join(SEED_FOLDER, 'plain.mp4')} -c copy`,
  'aac.m4a': `${SOUND} -b:a 4k -metadata artist=A`,
  'lossless.m4a': `${SOUND} -t 0.02 -c:a alac`,
  'opus.mp4': `${SOUND} -c:a libopus -b:a 6k -movflags empty_moov`,
  'camera.mov': `${PICTURE} ${SOUND} -t 0.2 -c:v mjpeg -c:a adpcm_ima_qt`,
  'pcm.mov': `${SOUND} -t 0.05 -c:a pcm_u8 -movflags empty_moov`,
  'av1.mp4': `${PICTURE} ${SOUND} -t 0.1 -c:v libaom-av1 -c:a flac -strict -2`,
};
for (const [name, options] of Object.entries(MOVIES))
  runVideoTool('ffmpeg', `${options} -fflags +bitexact -y`, join(SEED_FOLDER, name));
