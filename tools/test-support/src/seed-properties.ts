import fc from 'fast-check';

// The same cases on every run; set BUZZ_TEST_SEED to explore others.
fc.configureGlobal({ seed: Number(process.env['BUZZ_TEST_SEED'] ?? 24242) });
