import { type NetworkInterfaceInfo, networkInterfaces } from "node:os";

/** Networks that exist only inside this machine, or that reach other machines less often than the LAN does. */
const VIRTUAL =
  /^(docker|br-|veth|virbr|vmnet|vboxnet|vEthernet|VirtualBox|VMware|lxc|lxd|cni|podman|bridge|u?tun|tailscale|wg|zt)/i;

export function isLoopback(hostname: string): boolean {
  return /^(localhost|.*\.localhost|127(\.\d+){3}|\[?::1\]?|0\.0\.0\.0|\[?::\]?)$/.test(hostname);
}

export function isEveryInterface(host: string): boolean {
  return host === "0.0.0.0" || host === "::";
}

export function originOf(host: string, port: number): string {
  return new URL(`http://${host.includes(":") ? `[${host}]` : host}:${port}`).origin;
}

/** The address by which the others in the room most likely reach this machine. */
export function lanAddress(interfaces: NodeJS.Dict<NetworkInterfaceInfo[]> = networkInterfaces()): string | undefined {
  const rank = (name: string, address: string): number =>
    (VIRTUAL.test(name) ? 2 : 0) + (/^(192\.168|10|172\.(1[6-9]|2\d|3[01]))\./.test(address) ? 0 : 1);
  return Object.entries(interfaces)
    .flatMap(([name, addresses = []]) => addresses.map((info) => ({ ...info, rank: rank(name, info.address) })))
    .filter(({ family, internal, address }) => family === "IPv4" && !internal && !address.startsWith("169.254."))
    .sort((a, b) => a.rank - b.rank)[0]?.address;
}

export interface Whereabouts {
  readonly publicUrl?: string;
  /** Where the server listens. */
  readonly address: string;
  readonly port: number;
}

/** The origin of a link for other people, given how the asker reached the server. */
export function sharedOrigin(
  { publicUrl, address, port }: Whereabouts,
  asked: { readonly protocol: string; readonly host: string },
  lan = lanAddress,
): string {
  if (publicUrl) return publicUrl;
  const typed = `${asked.protocol === "https" ? "https" : "http"}://${asked.host}`;
  const used = URL.canParse(typed) ? new URL(typed) : undefined;
  if (used && !isLoopback(used.hostname)) return used.origin;
  const outside = isEveryInterface(address) ? lan() : isLoopback(address) ? undefined : address;
  return outside ? originOf(outside, port) : (used?.origin ?? originOf("localhost", port));
}
