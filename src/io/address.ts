import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { FetchError } from "./fetch-error.ts";

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR("2000::/3");

/** False for loopback, private, link-local, multicast and reserved addresses, however they are wrapped in IPv6. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  if (parsed instanceof ipaddr.IPv4) return parsed.range() === "unicast";
  // An IPv6-only network reaches IPv4 hosts through NAT64, which keeps their address in the last four bytes.
  if (parsed.range() === "rfc6052") return isPublicAddress(parsed.toByteArray().slice(12).join("."));
  return parsed.range() === "unicast" && parsed.match(GLOBAL_IPV6);
}

/** A URL's host as a resolver takes it, without the brackets around IPv6. */
export function bareHostname(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

/** A host that is written as an address is never looked up, so `publicLookup` does not see it. */
export function checkLiteralAddress(url: URL): void {
  const host = bareHostname(url);
  if (isIP(host) && !isPublicAddress(host)) throw refusal(host);
}

/** Checks the very addresses that the socket will use, so a name cannot change between check and connection. */
export const publicLookup: LookupFunction = (hostname, options, done): void => {
  lookup(hostname, { ...options, all: true }, (error, found) => {
    if (error) done(error, []);
    else if (!found.every(({ address }) => isPublicAddress(address))) done(refusal(hostname), []);
    else if (options.all) done(null, found);
    else done(null, found[0].address, found[0].family);
  });
};

function refusal(host: string): FetchError {
  return new FetchError(`${host} is a private address; --allow-private-hosts allows it`);
}
