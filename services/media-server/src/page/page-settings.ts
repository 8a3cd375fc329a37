import type { ByteLimits } from '@buzz/media-validation';

/** What the server tells its page, as percent-encoded JSON in `<meta name="settings">`. */
export interface PageSettings {
  pairRelay: string;
  hasPrivateReads: boolean;
  convertsVideo: boolean;
  maxBytes: ByteLimits;
}
