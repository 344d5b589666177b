import { expect, test } from "vitest";
import { checkLiteralAddress, isPublicAddress } from "./address.ts";

test.each([
  ...["0.0.0.0", "10.1.2.3", "100.64.0.1", "127.0.0.1", "169.254.1.1", "172.31.255.255", "192.168.0.1", "224.0.0.1"],
  ...["::", "::1", "fc00::1", "fe80::1", "fec0::1", "ff02::1", "::ffff:10.0.0.1", "::7f00:1", "64:ff9b::a00:1"],
  "2002:a00:1::",
])("%s is not public", (address) => expect(isPublicAddress(address)).toBe(false));

test.each(["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"])(
  "%s is public",
  (address) => expect(isPublicAddress(address)).toBe(true),
);

test.each(["2130706433", "0x7f.1", "017700000001", "[::1]", "[::ffff:127.0.0.1]"])(
  "the host %s is seen to be loopback",
  (host) => expect(() => checkLiteralAddress(new URL(`http://${host}/`))).toThrow("--allow-private-hosts"),
);
