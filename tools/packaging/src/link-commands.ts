// npx links a checkout's commands once for each path, and then remembers them. Without this, a command
// that is newer than that would not be found, and one that was built again would not be executable.
import { chmodSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';

const FOLDER = 'node_modules/.bin';

const { bin } = JSON.parse(readFileSync('package.json', 'utf8')) as { bin: Record<string, string> };

// Windows has no such bit, and makes links only for administrators.
if (process.platform !== 'win32') {
  mkdirSync(FOLDER, { recursive: true });
  for (const [name, script] of Object.entries(bin)) {
    chmodSync(script, 0o755);
    rmSync(join(FOLDER, name), { force: true });
    symlinkSync(relative(FOLDER, script), join(FOLDER, name));
  }
}
