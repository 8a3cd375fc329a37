import { BlossomError } from '@buzz/blossom-client';
import { messageOf } from '../ui/format.ts';

const RESAVE = 'Open it in an editor, and save a new copy.';
const DAMAGED = 'The file is damaged: copy or export it again.';
const EXPORT_VIDEO = 'Export it as MP4 with H.264 and AAC.';
const LATER = 'Try again in a moment.';
const CONNECTION = 'Check your connection, and try again.';
const OPERATOR = 'Tell the person who runs the server.';
const CLOCK = 'Check the date and time on this device.';

/** What a visitor can do about a problem, by its code. A visitor does not run the server. */
const ADVICE: Partial<Record<string, string>> = {
  file_too_large: 'Make it smaller.',
  too_many_pixels: 'Scale it down.',
  video_too_long: 'Trim it.',
  too_complex: RESAVE,
  metadata_forbidden: RESAVE,
  unexpected_structure: RESAVE,
  truncated_file: DAMAGED,
  malformed_file: DAMAGED,
  undecodable_image: DAMAGED,
  unsupported_type: 'Export it as JPEG, PNG or MP4.',
  unsupported_audio: 'This server does not take sound in that form.',
  unsupported_container: EXPORT_VIDEO,
  unsupported_codec: EXPORT_VIDEO,
  forbidden_type: 'This server takes nothing that could run as a program.',
  quota_exceeded: 'Delete some files, or ask an admin for more room.',
  not_a_member: 'Ask an admin to add your npub.',
  members_not_set: OPERATOR,
  store_full: OPERATOR,
  not_allowed: 'Ask an admin to change your role.',
  member_in_settings: 'Only the person who runs the server can change that.',
  too_many_links: 'End some under “Shared links”.',
  too_many_unfinished: 'Finish those first, or wait a day for them to expire.',
  token_too_old: CLOCK,
  token_expired: CLOCK,
  token_from_future: CLOCK,
  unreachable: CONNECTION,
  cut: CONNECTION,
  timed_out: LATER,
  cancel_failed: 'It may be among your files: delete it there.',
};

/** The problem, and what to do about it. */
export function explain(error: unknown): string {
  if (!(error instanceof BlossomError)) return messageOf(error);
  const advice = ADVICE[error.code] ?? (error.isTransient ? LATER : undefined);
  return advice ? `${error.message} ${advice}` : error.message;
}
