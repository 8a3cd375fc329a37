import { hasProgram, hasSharedFolder, PROGRAMS, type Program } from './peers.ts';

/** Vitest's global setup: a missing program fails CI, and is named at the end of any other run. */
export default function reportSkipped(project: { isRootProject(): boolean }): () => void {
  // Each project inherits this setup, and the root runs it too.
  if (!project.isRootProject()) return () => {};
  const missing = (Object.keys(PROGRAMS) as Program[]).filter((name) => !hasProgram(name));
  if (missing.length > 0 && process.env['BUZZ_TEST_REQUIRE_PROGRAMS'] === '1') {
    throw new Error(`Not on PATH, and required in CI: ${missing.join(', ')}`);
  }
  return () => {
    for (const suites of new Set(missing.map((name) => PROGRAMS[name]))) {
      const names = missing.filter((name) => PROGRAMS[name] === suites).join(' and ');
      console.log(`Skipped for want of ${names} on PATH: ${suites}.`);
    }
    if (!hasSharedFolder) {
      console.log('Skipped for want of ../shared: the sample files and the NIP-44 vectors.');
    }
  };
}
