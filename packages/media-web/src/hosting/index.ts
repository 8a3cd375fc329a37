// What a server needs in order to serve the page. Everything else in this package runs in browsers.

/** The folder of the built files. `index.html` goes through `renderPage`, and the rest under `page/`. */
export const PAGE_FOLDER: URL = new URL('../../dist/web/', import.meta.url);

/** What a server tells its page. */
export interface PageSettings {
  /** The `ws://` or `wss://` URL of the one pairing relay that the page may reach. */
  pairRelay: string;
}

/** The page runs only its own files, and reaches only its own server and relays. */
function securityPolicy(pairRelay: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    // The QR code is data.
    "img-src 'self' data:",
    "media-src 'self'",
    // A remote signer (NIP-46) names relays of its own.
    `connect-src 'self' wss: ${new URL(pairRelay).origin}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** Fills in the text of `index.html`, and gives the headers that must be sent with it. */
export function renderPage(
  template: string,
  settings: PageSettings,
): { html: string; headers: Record<string, string> } {
  return {
    html: template.replace('{settings}', encodeURIComponent(JSON.stringify(settings))),
    headers: {
      'Content-Security-Policy': securityPolicy(settings.pairRelay),
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Referrer-Policy': 'same-origin',
      'Cache-Control': 'no-cache',
    },
  };
}
