import { join } from 'node:path';
import { scratchFolder } from '@buzz/test-support';
import { afterAll, beforeAll, describe } from 'vitest';
import { commandsIn, testCommands } from '../test/commands.ts';
import { cloneInto, INSTALL_TIMEOUT, NODES } from '../test/programs.ts';
import { installProject } from '../test/project.ts';

const folder = scratchFolder(afterAll);
const project = join(folder, 'project');

beforeAll(async () => {
  await installProject(project, NODES[0], [`git+file://${await cloneInto(folder)}`]);
}, INSTALL_TIMEOUT);

describe.for(NODES)('installed from Git, and run by %s/node', (node) => {
  testCommands(commandsIn(project, node));
});
