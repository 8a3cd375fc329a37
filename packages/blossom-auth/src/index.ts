export { createAuthTag, verifyAuthTag } from './auth-tag.ts';
export { createToken, type Signer, type TokenScope } from './create.ts';
export type { Verb } from './header.ts';
export { parseHost, type Host } from './hosts.ts';
export {
  createReport,
  ReportError,
  verifyReport,
  type ReportDraft,
  type VerifiedReport,
} from './report.ts';
export type { SignatureCheck } from './signature.ts';
export { TokenError, type TokenErrorCode } from './token-error.ts';
export { verifyToken, type Expectations, type VerifiedToken } from './verify.ts';
