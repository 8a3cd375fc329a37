/** The page runs only its own files, and reaches only its own server and the pair relay. */
export function securityPolicy(pairRelay: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    // A private thumbnail is a blob, and the QR code is data.
    "img-src 'self' blob: data:",
    "media-src 'self'",
    `connect-src 'self' ${new URL(pairRelay).origin}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}
