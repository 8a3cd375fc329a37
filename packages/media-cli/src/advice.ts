import type { RefusalCode } from '@buzz/media-validation';

const RESAVE = 'Open the file in an editor, and save a new copy.';
const CONVERT = 'Export it as JPEG, PNG, M4A, or MP4 with H.264 and AAC.';
const DAMAGED = 'The file is damaged: copy or export it again.';
const AS_IS = 'To publish it all the same, upload it with --as-is.';
const AGAIN = 'Run the command again.';
const CLOCK = "Check this device's clock.";

const FOR_REFUSALS: Record<RefusalCode, string> = {
  file_too_large: 'Make it smaller, or give --max-size if your server takes more.',
  too_many_pixels: 'Scale it down.',
  video_too_long: 'Trim it.',
  too_complex: RESAVE,
  unsupported_type: CONVERT,
  unsupported_audio:
    'The policy standard takes M4A, MP3, Ogg, FLAC and WAV, and the policy buzz no sound by itself.',
  unsupported_container: CONVERT,
  unsupported_codec: CONVERT,
  forbidden_type: 'It could run as code: put it in a ZIP archive to share it.',
  metadata_forbidden: RESAVE,
  unexpected_structure: RESAVE,
  moov_not_first: RESAVE,
  truncated_file: DAMAGED,
  malformed_file: DAMAGED,
  location_found: AS_IS,
  cannot_clean: AS_IS,
};

const ADVICE = new Map(
  Object.entries({
    ...FOR_REFUSALS,
    undecodable_image: DAMAGED,
    private_key: `Whoever has the link would have the key. ${AS_IS}`,
    cannot_strip: 'To send the original all the same, give --as-is.',
    conversion_interrupted: AGAIN,
    cut: AGAIN,
    timed_out: AGAIN,
    cancel_failed: 'Look for it with buzz-media list, and remove it with buzz-media delete.',
    not_blossom: 'Check --server.',
    not_a_member: 'Ask an admin to add the key that buzz-media whoami prints.',
    quota_exceeded: 'Make room with buzz-media list and buzz-media delete.',
    too_many_links: 'End some with buzz-media unshare.',
    token_bad_auth_tag: 'Ask your owner for a new BUZZ_AUTH_TAG.',
    token_expired: CLOCK,
    token_from_future: CLOCK,
    token_too_old: CLOCK,
  }),
);

/** What is wrong, in one sentence and without advice. */
export interface Problem {
  code: string;
  message: string;
  needs?: 'ffmpeg' | undefined;
}

/** What someone at a terminal can do about it. */
export function adviceFor({ code, needs }: Problem): string | undefined {
  return needs ? 'Install ffmpeg, and it will be converted.' : ADVICE.get(code);
}
