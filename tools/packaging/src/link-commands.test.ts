import { scratchFolder } from '@buzz/test-support';
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

test.skipIf(process.platform === 'win32')(
  'npx finds new and rebuilt commands in a checkout that it remembers',
  () => {
    const [cwd, cache] = [scratchFolder(onTestFinished), scratchFolder(onTestFinished)];
    const env = { PATH: process.env.PATH, HOME: cache, npm_config_offline: 'true' };
    const npx = (name) => execFileSync('npx', [name], { cwd, env, encoding: 'utf8' });
    const build = (names) => {
      const bin = Object.fromEntries(names.map((name) => [name, `${name}.js`]));
      writeFileSync(
        join(cwd, 'package.json'),
        JSON.stringify({ name: 'checkout', version: '0.0.0', bin }),
      );
      for (const name of names) {
        rmSync(join(cwd, bin[name]), { force: true });
        writeFileSync(join(cwd, bin[name]), `#!/bin/sh\necho ${name}`);
      }
      execFileSync(process.execPath, [join(import.meta.dirname, '../dist/link-commands.js')], {
        cwd,
      });
    };
    build(['buzz-old']);
    npx('buzz-old');
    build(['buzz-old', 'buzz-new']);
    expect([npx('buzz-old'), npx('buzz-new')]).toEqual(['buzz-old\n', 'buzz-new\n']);
  },
);
