import { type NetworkInterfaceInfo, networkInterfaces } from "node:os";

/** Networks that exist only inside this machine, or that reach other machines less often than the LAN does. */
const VIRTUAL =
  /^(docker|br-|veth|virbr|vmnet|vboxnet|vEthernet|VirtualBox|VMware|lxc|lxd|cni|podman|bridge|u?tun|tailscale|wg|zt|ppp|tap|ham)|VPN|NordLynx|WARP|WireGuard|ZeroTier/i;
/** Windows calls most adapters "Ethernet 2", so they are also told by maker: VirtualBox, VMware, Hyper-V, or none, as in a VPN. */
const VIRTUAL_MAC = /^(0[8a]:00:27|00:50:56|00:15:5d|00:ff:|00:00:00)/i;

export function isLoopback(hostname: string): boolean {
  return /^(localhost|.*\.localhost|127(\.\d+){3}|\[?::1\]?|0\.0\.0\.0|\[?::\]?)$/.test(hostname);
}

export function isEveryInterface(host: string): boolean {
  return host === "0.0.0.0" || host === "::";
}

export function originOf(host: string, port: number): string {
  return new URL(`http://${host.includes(":") ? `[${host}]` : host}:${port}`).origin;
}

/** The addresses by which others may reach this machine, the likeliest first. */
export function lanAddresses(interfaces: NodeJS.Dict<NetworkInterfaceInfo[]> = networkInterfaces()): string[] {
  const rank = (name: string, { address, mac }: NetworkInterfaceInfo): number =>
    (VIRTUAL.test(name) || VIRTUAL_MAC.test(mac) ? 4 : 0) +
    // A machine is the first address of a network that it made itself.
    (address.endsWith(".1") ? 2 : 0) +
    (/^(192\.168|10|172\.(1[6-9]|2\d|3[01]))\./.test(address) ? 0 : 1);
  return Object.entries(interfaces)
    .flatMap(([name, addresses = []]) => addresses.map((info) => ({ ...info, rank: rank(name, info) })))
    .filter(({ family, internal, address }) => family === "IPv4" && !internal && !address.startsWith("169.254."))
    .sort((a, b) => a.rank - b.rank)
    .map(({ address }) => address);
}

export interface Whereabouts {
  readonly publicUrl?: string;
  /** Where the server listens. */
  readonly address: string;
  readonly port: number;
}

/** How the asker reached the server. */
export interface Asked {
  readonly protocol: string;
  readonly host: string;
}

/** The origins that a link for other people could have, the likeliest first. */
export function sharedOrigins({ publicUrl, address, port }: Whereabouts, asked: Asked, lan = lanAddresses): string[] {
  if (publicUrl) return [publicUrl];
  const typed = `${asked.protocol === "https" ? "https" : "http"}://${asked.host}`;
  const used = URL.canParse(typed) ? new URL(typed) : undefined;
  const outside = isEveryInterface(address) ? lan() : isLoopback(address) ? [] : [address];
  const origins = outside.map((each) => originOf(each, port));
  if (used && !isLoopback(used.hostname)) return [...new Set([used.origin, ...origins])];
  return origins.length > 0 ? origins : [used?.origin ?? originOf("localhost", port)];
}
