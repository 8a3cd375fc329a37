import type { TokenErrorCode } from '@buzz/blossom-auth';
import type {
  MirrorRefusalCode,
  NotAdmitted,
  RequestRefusalCode,
  StoreError,
  UploadRefusalCode,
} from '@buzz/media-library';

export interface Problem {
  status: number;
  /** For someone who speaks HTTP to us. Our own clients word their own, by the code. */
  advice?: string;
  /** In its place, for someone who has already asked for cleaning. */
  adviceAfterCleaning?: string;
  retryAfterSecs?: number;
}

const CLEAN = 'Upload it with buzz-media or to PUT /media, which clean it first.';
const RESAVE = 'Open the file in an editor, and save a new copy.';
const CONVERT = 'Convert it to JPEG, PNG, GIF or WebP, or to MP4 with H.264 and AAC.';
const KEEP =
  'To share it all the same, send it to PUT /upload with the token tag ["metadata","keep"].';
const AGAIN = 'Try again shortly.';

/** For any refusal that ffmpeg would have cured. The sender can install nothing on the server. */
export const WITHOUT_FFMPEG =
  'This server does not run ffmpeg. Upload the file with buzz-media from a device that has it.';

const unclean = { status: 422, advice: CLEAN, adviceAfterCleaning: RESAVE };
const damaged = { status: 422, advice: 'The file is damaged: copy or export it again.' };
const unconverted = {
  status: 415,
  advice: `${CONVERT} buzz-media and PUT /media do so for most photos and videos.`,
  adviceAfterCleaning: CONVERT,
};
const badToken = { status: 401 };
const badClock = { status: 401, advice: "Sign a new token, and check this device's clock." };
/** A person must make room, so the wait is long enough that clients give up and show the reason. */
const full = { status: 429, retryAfterSecs: 3600 };

type OtherCode =
  | TokenErrorCode
  | UploadRefusalCode
  | RequestRefusalCode
  | MirrorRefusalCode
  | NotAdmitted['code']
  | StoreError['code'];

const TABLE = {
  bad_request: { status: 400 },
  bad_name: { status: 400 },
  bad_report: { status: 400 },
  bad_until: { status: 400 },
  bad_url: { status: 400 },
  unknown_cursor: { status: 400, advice: 'Start again from the first page.' },
  wrong_length: { status: 400, advice: 'Send the file again.' },

  token_missing: badToken,
  token_malformed: badToken,
  token_bad_id: badToken,
  token_bad_signature: badToken,
  token_wrong_kind: badToken,
  token_blank_content: badToken,
  token_missing_verb: badToken,
  token_wrong_verb: badToken,
  token_missing_expiration: badToken,
  token_wrong_server: badToken,
  token_missing_hash: badToken,
  token_wrong_hash: badToken,
  token_unscoped: badToken,
  token_bad_auth_tag: badToken,
  token_expired: badClock,
  token_from_future: badClock,
  token_too_old: badClock,

  not_a_member: { status: 403, advice: 'Ask an admin or the operator to add it.' },
  not_allowed: { status: 403, advice: 'Ask an admin or the operator for another role.' },
  members_not_set: { status: 403 },
  not_the_owner: { status: 403 },
  taken_down: { status: 403 },
  address_not_public: { status: 403 },
  mirror_off: { status: 403, advice: 'Upload the file.' },
  not_found: { status: 404 },
  request_timeout: { status: 408 },
  upload_stalled: { status: 408, advice: 'Send the file again.' },
  hash_mismatch: { status: 409 },
  member_in_settings: { status: 409, advice: 'Ask the operator to remove it there.' },
  wrong_offset: { status: 409, advice: 'Ask for the offset with HEAD, and go on from there.' },
  length_required: { status: 411, advice: "Send the file's size as X-Content-Length." },
  wrong_tus_version: { status: 412, advice: 'Send "Tus-Resumable: 1.0.0".' },

  body_too_large: { status: 413 },
  too_large: { status: 413 },
  file_too_large: { status: 413, advice: 'Make it smaller.' },
  too_many_pixels: {
    status: 413,
    advice: 'Scale it down, or upload it with buzz-media or to PUT /media, which do.',
    adviceAfterCleaning: 'Scale it down.',
  },
  forbidden_type: {
    status: 415,
    advice: 'It could run as code: put it in a ZIP archive to share it.',
  },
  not_media: { status: 415, advice: 'Send it to PUT /upload.' },
  unsupported_audio: {
    status: 415,
    advice:
      'Under the policy "standard", convert it to M4A, MP3, Ogg, FLAC or WAV. Under "buzz", share it as a video.',
  },
  unsupported_codec: unconverted,
  unsupported_container: unconverted,
  unsupported_type: unconverted,
  range_not_satisfiable: { status: 416 },

  metadata_forbidden: unclean,
  moov_not_first: unclean,
  unexpected_structure: unclean,
  malformed_file: damaged,
  truncated_file: damaged,
  undecodable_image: damaged,
  too_complex: { status: 422, advice: RESAVE },
  video_too_long: { status: 422, advice: 'Trim it.' },
  cannot_clean: { status: 422, advice: `Save a plain copy in a current format. ${KEEP}` },
  location_found: { status: 422, advice: `${CLEAN} ${KEEP}` },
  private_key: { status: 422, advice: `Whoever reads the file could act as you. ${KEEP}` },

  rate_limited: { status: 429, advice: 'Wait for as many seconds as Retry-After says.' },
  queue_full: { status: 429, advice: 'Wait for as many seconds as Retry-After says.' },
  quota_busy: { status: 429, advice: 'Let them finish, or cancel them.', retryAfterSecs: 60 },
  quota_exceeded: { ...full, advice: 'Delete files to make room.' },
  too_many_links: { ...full, advice: 'End some of them.' },
  too_many_unfinished: { ...full, advice: 'Finish or cancel some of them.' },
  too_many_reports: full,
  headers_too_large: { status: 431, advice: 'Sign a token for fewer files.' },

  internal_error: { status: 500, advice: "The operator's log says why." },
  origin_failed: { status: 502 },
  conversion_interrupted: { status: 503, advice: AGAIN, retryAfterSecs: 10 },
  shutting_down: { status: 503, advice: AGAIN, retryAfterSecs: 1 },
  store_unavailable: { status: 503, advice: AGAIN },
  store_full: { status: 507, advice: 'Tell the operator.' },
} satisfies Record<OtherCode, Problem> & Record<string, Problem>;

export type Code = keyof typeof TABLE;

/** Every code that the server answers with. An error says what is wrong, and this adds the rest. */
export const PROBLEMS: Record<Code, Problem> = TABLE;
