import { communityOf, roleOf } from '../access/access.ts';
import { signerOf } from '../access/signer.ts';
import { json, type Answer } from '../http/answer.ts';
import type { Exchange } from '../http/context.ts';

/** What a client needs to know before it cleans and sends a file. */
export async function info(exchange: Exchange): Promise<Answer> {
  const { library, membership, resumable, switches } = exchange.services;
  const community = communityOf(exchange);
  const policy = library.policyOf(community);
  const features = {
    names: true,
    links: true,
    progress: true,
    documents: true,
    members: membership.nameOf !== undefined,
    tus: resumable !== undefined,
    mirror: switches.allowsMirror,
    agents: switches.allowsAgents,
    'convert-video': switches.convertsVideo,
  };
  return json(200, {
    software: 'buzz-media-server',
    baseUrl: community.baseUrl,
    policy: policy.name,
    reads: (await membership.hasPrivateReads(community)) ? 'members' : 'public',
    limits: {
      maxBytes: policy.maxBytes,
      maxDurationSecs: policy.maxDurationSecs,
      quotaBytes: library.quotaBytes,
      clockSkewSecs: switches.clockSkewSecs,
    },
    features: Object.entries(features).flatMap(([name, isOn]) => (isOn ? [name] : [])),
  });
}

/** Any signer may ask, so that the page can tell a visitor what to ask for. */
export async function whoAmI(exchange: Exchange): Promise<Answer> {
  const community = communityOf(exchange);
  const signer = signerOf(exchange, community, 'list');
  const { pubkey, sponsor: owner } = signer;
  const role = await roleOf(exchange, community, signer);
  const name = await exchange.services.membership.nameOf?.(community, pubkey);
  return json(200, { pubkey, role, name, owner });
}
