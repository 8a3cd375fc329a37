/// <reference types="node" />
// Runs before anything is built, so it is JavaScript.
//
// The root's `prepare` script loads it only when _PACOTE_NO_PREPARE_ is set, as it is in the
// throwaway clone that npm makes to install from Git. A checkout never gets a bundle.
import { execSync } from 'node:child_process';

// With the first, pnpm's install would come back here. With the others, it would be global.
const { _PACOTE_NO_PREPARE_, npm_config_global, npm_config_location, ...env } = process.env;

const isGlobal = npm_config_global === 'true' || npm_config_location === 'global';
if (isGlobal && env.npm_config_install_links !== 'true') {
  console.error(
    'To install buzz from Git with -g, add --install-links. Without it, npm links the commands to a temporary clone and then deletes that.',
  );
  process.exit(1);
}

execSync('npm run build', { env, stdio: 'inherit' });
await import('./dist/bundle.js');
