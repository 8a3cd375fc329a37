export { fixture, fixturePath, repositoryRoot, sharedManifest, sharedPath } from './paths.ts';
export { hasProgram, hasSharedFolder } from './peers.ts';
export { freePort, TestProcess } from './processes.ts';
export { scratchFolder } from './scratch.ts';
export { runVideoTool, videoFolder } from './ffmpeg.ts';
