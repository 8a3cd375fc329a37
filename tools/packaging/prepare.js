// Runs before anything is built, so it is JavaScript.
//
// The root's `prepare` script loads it only when _PACOTE_NO_PREPARE_ is set, as it is in the
// throwaway clone that npm makes to install from Git. A checkout never gets a bundle.
import { execSync } from 'node:child_process';

// Without the first, pnpm's install would come back here. The others come from `npm install -g`.
const { _PACOTE_NO_PREPARE_, npm_config_global, npm_config_location, ...env } = process.env;

execSync('npm run build', { env, stdio: 'inherit' });
await import('./dist/bundle.js');
