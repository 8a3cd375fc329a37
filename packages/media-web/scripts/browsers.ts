/** The build lowers syntax for these, and the linter refuses what they lack. */
export const OLDEST_BROWSERS = { chrome: 120, firefox: 121, safari: 17 } as const;
