import { hasProgram, hasSharedFolder, PROGRAMS, type Program } from './peers.ts';

/** Vitest's global setup: a missing program fails CI, and is named at the end of any other run. */
export default function reportSkipped(): () => void {
  const missing = (Object.keys(PROGRAMS) as Program[]).filter((name) => !hasProgram(name));
  if (missing.length > 0 && process.env['BUZZ_TEST_REQUIRE_PROGRAMS'] === '1') {
    throw new Error(`Not on PATH, and required in CI: ${missing.join(', ')}`);
  }
  return () => {
    for (const name of missing)
      console.log(`Skipped, as ${name} is not on PATH: ${PROGRAMS[name]}.`);
    if (!hasSharedFolder) {
      console.log('Skipped, as ../shared is absent: the corpus, hiding places and NIP-44 vectors.');
    }
  };
}
