import encodeQR from 'qr';

const QUIET_ZONE_MODULES = 4;

// Entries 16 and 231 of the 256-colour palette, which themes leave alone, unlike the first 16.
const BLACK_ON_WHITE = '\u001B[38;5;16;48;5;231m';
const RESET = '\u001B[0m';

/** Rows of modules, true for dark. Screens do not get scratched, so the smallest code reads best. */
function modules(text: string): boolean[][] {
  return encodeQR(text, 'raw', { ecc: 'low', border: QUIET_ZONE_MODULES });
}

function halfBlock(isUpperDark: boolean, isLowerDark = false): string {
  if (isUpperDark) return isLowerDark ? '█' : '▀';
  return isLowerDark ? '▄' : ' ';
}

/** Two rows of modules to a line. It sets both colours, so it scans whatever the terminal's are. */
export function renderTerminal(uri: string): string {
  const rows = modules(uri);
  return rows
    .flatMap((upper, y) => {
      if (y % 2 === 1) return [];
      const cells = upper.map((isDark, x) => halfBlock(isDark, rows[y + 1]?.[x]));
      return BLACK_ON_WHITE + cells.join('') + RESET;
    })
    .join('\n');
}

/** A square image that fills its container, and brings its own white background. */
export function renderSvg(uri: string): string {
  const rows = modules(uri);
  const size = rows.length;
  const squares = rows.flatMap((row, y) =>
    row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])),
  );
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}"` +
    ` shape-rendering="crispEdges" role="img" aria-label="Pairing QR code">` +
    `<rect width="${size}" height="${size}" fill="#fff"/>` +
    `<path d="${squares.join('')}" fill="#000"/></svg>`
  );
}
