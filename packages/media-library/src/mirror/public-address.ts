import ipaddr from 'ipaddr.js';
import { isIP } from 'node:net';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
/** In no reserved range, yet on Azure it is the host of the virtual machine. */
const AZURE_HOST = '168.63.129.16';

function isPublic(address: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  if (address.kind() === 'ipv4') {
    return address.range() === 'unicast' && address.toString() !== AZURE_HOST;
  }
  // An IPv6-only network reaches every IPv4 host through this prefix, the private ones too.
  if (address.match(NAT64)) return isPublic(ipaddr.fromByteArray(address.toByteArray().slice(12)));
  return address.match(GLOBAL_IPV6) && address.range() === 'unicast';
}

/** The canonical form of an IP address, if it is one of a host on the public internet. */
export function publicAddress(text: string): string | undefined {
  // Node's test is the strict one: ipaddr.js also reads "1.2" and "0x7f.1".
  if (isIP(text) === 0 || text.includes('%')) return undefined;
  const address = ipaddr.process(text);
  return isPublic(address) ? address.toString() : undefined;
}
