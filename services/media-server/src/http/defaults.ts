import { Admission, type AdmissionLimits } from '@buzz/media-library';
import type { Services, Switches } from './context.ts';

export const DEFAULT_SWITCHES: Switches = {
  clockSkewSecs: 300,
  allowsMirror: true,
  allowsAgents: false,
  convertsVideo: true,
  addressHeaders: {},
  page: {},
};

export const DEFAULT_UPLOAD_LIMITS: AdmissionLimits = {
  perMinutePerKey: 120,
  // A place is held while a body arrives, so there are plenty. The library rations memory and decoding.
  concurrent: 1024,
  concurrentPerKey: 4,
};

export function admissionFor(uploads: AdmissionLimits): Services['admission'] {
  const limit = (work: string, perMinutePerKey: number): Admission =>
    new Admission({ perMinutePerKey, concurrent: 8, concurrentPerKey: 2 }, work);
  return {
    uploads: new Admission(uploads),
    reservations: new Admission(uploads),
    parts: new Admission({ ...uploads, perMinutePerKey: 6000 }, 'parts of uploads'),
    lists: limit('lists', 600),
    changes: limit('links and renames', 600),
    reports: limit('reports', 10),
    allReports: limit('reports to this community', 120),
  };
}
