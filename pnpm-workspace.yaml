packages:
  - packages/*
  - services/*
  - tools/*

# Dependencies of more than one package. Each is the newest line that runs on Node 20.19.
catalog:
  # Bounded, because releases from January 2027 on drop Node 20.
  '@aws-sdk/client-s3': '>=3.1190.0 <=3.1199.0'
  '@exodus/bytes': ^1.14.0
  '@noble/ciphers': ^2.5.0
  '@noble/curves': ^2.5.2
  '@noble/hashes': ^2.5.1
  '@scure/base': ^2.4.0
  '@types/ws': ^8.18.1
  blossom-client-sdk: ^5.1.0
  blurhash: ^2.0.5
  commander: ^14.0.3
  esbuild: ^0.28.2
  ipaddr.js: ^2.5.0
  nostr-tools: ^2.26.1
  p-limit: ^7.1.1
  pino: ^10.4.0
  playwright-core: ^1.66.1
  rolldown: ^1.6.0
  sharp: ^0.35.6
  tiny-secp256k1: ^2.2.5
  which: ^5.0.0
  ws: ^8.23.4
  zod: ^4.6.7

overrides:
  '@tus/s3-store>@aws-sdk/client-s3': 'catalog:'

# Locks for tus that the server never loads.
ignoredOptionalDependencies:
  - '@redis/client'
  - ioredis

engineStrict: true
ignoredBuiltDependencies:
  - esbuild
  - koffi
shellEmulator: true
updateNotifier: false
verifyDepsBeforeRun: install

packageExtensions:
  # It uses this without declaring it.
  '@nostr-relay/common':
    dependencies:
      '@noble/hashes': ^1.8.0
