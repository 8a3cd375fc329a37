import { defineConfig } from 'vitest/config';

const SLOW = '{packages,services,tools}/*/src/**/*.slow.test.ts';

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['{packages,services,tools}/*/src/**/*.test.ts'],
          exclude: [SLOW, '**/node_modules/**'],
        },
      },
      { extends: true, test: { name: 'slow', include: [SLOW], testTimeout: 300_000 } },
    ],
    globalSetup: 'tools/test-support/src/report-skipped.ts',
    setupFiles: 'tools/test-support/src/seed-properties.ts',
    // Many tests wait for real processes, so two workers keep even one spare core busy.
    maxWorkers: 2,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    env: {
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    },
  },
});
