#!/usr/bin/env node
import { parseArguments } from './command/arguments.ts';

parseArguments();
await (await import('./command/serve.ts')).serve();
