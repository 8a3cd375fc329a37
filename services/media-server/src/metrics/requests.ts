import { Counter, Histogram, type Registry } from 'prom-client';

export interface RequestMetrics {
  latency: Histogram<'route' | 'status'>;
  refusals: Counter<'code'>;
  uploads: Counter<'community' | 'outcome'>;
  uploadedBytes: Counter<'community'>;
}

export function requestMetrics(registry: Registry): RequestMetrics {
  const registers = [registry];
  return {
    latency: new Histogram({
      name: 'buzz_media_request_duration_seconds',
      help: 'From the arrival of a request to the start of its answer.',
      labelNames: ['route', 'status'],
      buckets: [0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 300],
      registers,
    }),
    refusals: new Counter({
      name: 'buzz_media_refusals_total',
      help: 'Error answers, by their code.',
      labelNames: ['code'],
      registers,
    }),
    uploads: new Counter({
      name: 'buzz_media_uploads_total',
      help: 'Accepted uploads, of blobs that were new or known to the community.',
      labelNames: ['community', 'outcome'],
      registers,
    }),
    uploadedBytes: new Counter({
      name: 'buzz_media_uploaded_bytes_total',
      help: 'The bytes of accepted uploads.',
      labelNames: ['community'],
      registers,
    }),
  };
}
