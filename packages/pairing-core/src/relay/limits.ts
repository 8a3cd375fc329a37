/** What a `PairingRelay` allows unless it is told otherwise. */
export const DEFAULT_LIMITS = {
  maxConnections: 8192,
  connectionSecs: 120,
  /** A full relay closes connections of this age that have no subscription. */
  unusedSecs: 10,
  /** For whoever reads the sockets to enforce, before it buffers a frame. */
  maxFrameBytes: 4096,

  eventsPerConnection: 10,
  rateWindowSecs: 10,
  messagesPerWindow: 20,
  eventsPerWindow: 10,
  maxSubscriptionIdLength: 64,

  eventsPerRecipient: 12,
  clockSkewSecs: 120,
  /** Longer than twice the skew, so an event is too old to replay before it is forgotten. */
  memorySecs: 300,
  maxRememberedEvents: 50_000,

  pingSecs: 2,
  /** How long a ping may go unanswered before another connection can take the subscription. */
  pongSecs: 3,
};

/** The limits of one relay. */
export type RelayLimits = Readonly<typeof DEFAULT_LIMITS>;

/** The NIP-11 document. */
export function relayInformation(limits: RelayLimits): object {
  return {
    name: 'buzz-pair-relay',
    description: 'Forwards NIP-AB pairing events between two devices, and stores nothing.',
    supported_nips: [1, 11],
    limitation: {
      max_message_length: limits.maxFrameBytes,
      max_subscriptions: 1,
      max_subid_length: limits.maxSubscriptionIdLength,
      max_event_tags: 1,
      created_at_lower_limit: limits.clockSkewSecs,
      created_at_upper_limit: limits.clockSkewSecs,
      auth_required: false,
      payment_required: false,
      restricted_writes: true,
      // NIP-11 has no names for these.
      max_connections: limits.maxConnections,
      max_connection_seconds: limits.connectionSecs,
      max_events_per_connection: limits.eventsPerConnection,
      max_events_per_recipient: limits.eventsPerRecipient,
    },
  };
}
