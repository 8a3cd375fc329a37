/** There is one for each check of a token. */
export type TokenErrorCode =
  | 'token_missing'
  | 'token_malformed'
  | 'token_bad_id'
  | 'token_bad_signature'
  | 'token_wrong_kind'
  | 'token_blank_content'
  | 'token_missing_verb'
  | 'token_wrong_verb'
  | 'token_missing_expiration'
  | 'token_expired'
  | 'token_from_future'
  | 'token_too_old'
  | 'token_wrong_server'
  | 'token_missing_hash'
  | 'token_wrong_hash'
  | 'token_unscoped'
  | 'token_bad_auth_tag';

/** Says which check a token failed. The message never repeats text from the token. */
export class TokenError extends Error {
  override readonly name = 'TokenError';
  readonly code: TokenErrorCode;

  constructor(code: TokenErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
