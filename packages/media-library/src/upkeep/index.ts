export { dismissReports, listReports, type Report } from '../reports.ts';
export {
  collectGarbage,
  DEFAULT_GRACE_SECS,
  type Collection,
  type CollectionOptions,
} from './collect.ts';
export { pingStore, probeStore, tryDeleting, type ProbeStep } from './probe.ts';
export { Sweeper, type SweepLimits } from './sweeper.ts';
export { listTakedowns, takeDown, undoTakedown, type Takedown } from './takedown.ts';
export { verifyStore, type Damage, type Verification } from './verify.ts';
