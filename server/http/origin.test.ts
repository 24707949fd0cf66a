import { expect, it } from "vitest";
import { lanAddresses, sharedOrigins } from "./origin";

const everywhere = { address: "::", port: 7420 };

it.each([
  ["the public URL", { ...everywhere, publicUrl: "https://t.example" }, "http", "10.0.0.9:7420", "https://t.example"],
  ["the host that the asker used", everywhere, "https", "tunnel.example", "https://tunnel.example"],
  ["the LAN, in place of localhost", everywhere, "http", "localhost:7420", "http://192.168.1.5:7420"],
  ["the LAN, in place of ::1", everywhere, "http", "[::1]:7420", "http://192.168.1.5:7420"],
  ["the LAN, for a host that makes no sense", everywhere, "javascript", "a b", "http://192.168.1.5:7420"],
  [
    "loopback, if nothing else is served",
    { address: "127.0.0.1", port: 1 },
    "http",
    "127.0.0.1:1",
    "http://127.0.0.1:1",
  ],
])("gives others %s", (_, whereabouts, protocol, host, origin) => {
  expect(sharedOrigins(whereabouts, { protocol, host }, () => ["192.168.1.5"])[0]).toBe(origin);
});

it("prefers a real private network to a virtual or self-assigned one", () => {
  const on = (address, internal = false) => [{ address, family: "IPv4", internal }];
  const interfaces = {
    lo: on("127.0.0.1", true),
    docker0: on("172.17.0.1"),
    eth0: on("169.254.3.3"),
    wlan0: on("10.0.0.7"),
  };
  expect(lanAddresses(interfaces)).toEqual(["10.0.0.7", "172.17.0.1"]);
  expect(lanAddresses({ lo: interfaces.lo })).toEqual([]);
});

it("offers a VirtualBox or VPN address last, whatever its adapter is called", () => {
  const on = (address, mac) => [{ address, mac, family: "IPv4", internal: false }];
  const lan = () =>
    lanAddresses({
      "Ethernet 2": on("192.168.56.1", "0a:00:27:00:00:0c"),
      Office: on("10.8.0.6", "00:00:00:00:00:00"),
      "Wi-Fi": on("192.168.1.5", "a4:c3:f0:11:22:33"),
    });
  expect(sharedOrigins(everywhere, { protocol: "http", host: "localhost:7420" }, lan)).toEqual(
    ["192.168.1.5", "10.8.0.6", "192.168.56.1"].map((address) => `http://${address}:7420`),
  );
});
