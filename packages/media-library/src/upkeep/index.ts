export { dismissReports, listReports, type Report } from '../team/reports.ts';
export { communitiesIn } from './bucket.ts';
export {
  collectGarbage,
  DEFAULT_GRACE_SECS,
  type Collection,
  type CollectionOptions,
} from './collect.ts';
export { addPosters, type PosterOptions } from './posters.ts';
export { pingStore, probeStore, tryDeleting, type ProbeStep } from './probe.ts';
export { purge, type Purge, type PurgeOptions } from './purge.ts';
export { inventoryOf, Sweeper, type SweepLimits } from './sweeper.ts';
export { listTakedowns, takeDown, undoTakedown, type Takedown } from './takedown.ts';
export { restoreClaims, verifyStore, type Damage, type Verification } from './verify.ts';
