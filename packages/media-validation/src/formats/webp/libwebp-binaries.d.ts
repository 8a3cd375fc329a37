// The build writes this module: see scripts/embed-libwebp.js. Each binary is in base64.
export const DECODER: string;
export const ENCODER: string;
