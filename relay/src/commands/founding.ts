/** Making a relay's keys, and a network of several relays' descriptors. */

import { existsSync, mkdirSync } from 'node:fs';
import { isIP, isIPv4 } from 'node:net';
import { join } from 'node:path';
import { foundNetwork, knownRules, load, relayName } from 'ostraka/core';
import { type Directory, messageOf, toHex, viewOf } from 'ostraka/transport';
import * as v from 'valibot';
import { CONFIG_FILE, NETWORK_FILE, type RelayConfig, readDirectory } from '../service/config.ts';
import { readJson, TEXT, VERSION_1, writeJson } from '../service/json.ts';
import { KEYS_FILE, memberOf, newKeys } from '../service/keys.ts';
import { badInput, type Command, fileTrouble, integer, relayFolder, required, text } from './command.ts';
import { describeCommittee } from './committee-report.ts';
import { oneLine } from './terminal.ts';

const DESCRIPTOR_FILE = 'descriptor.json';
const MAX_ADDRESSES = 8;
const ADDRESS = /^\/(dns|ip4|ip6)\/([\w.:-]{1,253})\/tcp\/(\d{1,5})(\/tls)?\/ws$/;

/** All of it is public. */
interface Descriptor {
  version: 1;
  /** For people. The name that counts is in `member`. */
  name: string;
  /** The name and the keys with their proofs, in hex. */
  member: string;
  addresses: string[];
}

export const init: Command = {
  usage: '--dir D --name NAME --address wss://HOST[:PORT]...',
  summary: "Make a relay's keys, its settings and its public descriptor in the folder D.",
  options: { dir: { type: 'string' }, name: { type: 'string' }, address: { type: 'string', multiple: true } },
  positionals: 0,
  async run(args) {
    const [dir, name] = [relayFolder(args), required(args, 'name', 'say who runs the relay').trim()];
    const addresses = [args.values.address ?? []].flat().map((address) => multiaddrOf(String(address)));
    if (addresses.length === 0 || addresses.length > MAX_ADDRESSES) {
      throw badInput(
        `--address must say where others reach the relay, such as wss://relay.example.org, up to ${MAX_ADDRESSES} times`,
      );
    }
    if (!name || Buffer.byteLength(name) > 64 || /[\p{Cc}\p{Zl}\p{Zp}]/u.test(name))
      throw badInput('--name must be one line of 1 to 64 bytes');
    const taken = [KEYS_FILE, CONFIG_FILE].find((file) => existsSync(join(dir, file)));
    if (taken)
      throw badInput(`${join(dir, taken)} exists, and a relay's keys are never replaced; use another --dir`);
    await load();
    const keys = newKeys();
    const descriptor: Descriptor = { version: 1, name, member: await memberOf(name, keys), addresses };
    const config: RelayConfig = {
      version: 1,
      network: NETWORK_FILE,
      host: '127.0.0.1',
      port: 8701,
      httpPort: 8700,
      pages: true,
      organisers: [],
    };
    const path = join(dir, DESCRIPTOR_FILE);
    try {
      mkdirSync(dir, { recursive: true, mode: 0o700 });
      writeJson(join(dir, KEYS_FILE), keys);
      writeJson(join(dir, CONFIG_FILE), config);
      writeJson(path, descriptor, 0o644);
    } catch (error) {
      throw badInput(`cannot write in ${dir}: ${fileTrouble(error, 'folder')}`);
    }
    args.print(
      { name, descriptor: path, addresses },
      `Made the keys of "${name}". Send ${path} to whoever runs \`ostraka found\`, and keep the rest private.`,
    );
  },
};

export const found: Command = {
  usage: 'DESCRIPTOR... [--out network.json] [--period MS] [--epoch BLOCKS] [--rules N]',
  summary: "Combine 4 or more relays' descriptors into a new network's genesis.",
  options: {
    out: { type: 'string' },
    period: { type: 'string' },
    epoch: { type: 'string' },
    rules: { type: 'string' },
  },
  positionals: [4, 256],
  async run(args) {
    const [out, period, epochBlocks] = [
      text(args, 'out') ?? NETWORK_FILE,
      integer(args, 'period', 10, 360_000),
      integer(args, 'epoch', 2, 1_024),
    ];
    if (existsSync(out))
      throw badInput(`${out} exists, and a network's genesis is never replaced; use another --out`);
    await load();
    const rules = integer(args, 'rules', 1, knownRules());
    const descriptors = args.positionals.map(readDescriptor);
    for (const [index, { name }] of descriptors.entries()) {
      const first = descriptors.findIndex((other) => other.name === name);
      if (first < index)
        throw badInput(
          `${args.positionals[first]} and ${args.positionals[index]} are both of "${oneLine(name)}"`,
        );
    }
    const genesis = foundNetwork({
      local: false,
      time: Date.now(),
      descriptors: descriptors.map(({ member }) => member),
      ...(period && { period }),
      ...(epochBlocks && { epochBlocks }),
      ...(rules && { rules }),
    });
    const directory: Directory = {
      version: 1,
      genesis: toHex(genesis),
      addresses: Object.fromEntries(descriptors.map(({ addresses }, id) => [id, addresses])),
    };
    try {
      writeJson(out, directory, 0o644);
    } catch (error) {
      throw badInput(`cannot write ${out}: ${fileTrouble(error, 'folder')}`);
    }
    const [value, lines] = summarise(directory);
    args.print(
      { ...value, file: out },
      `${lines}\n\nWrote ${out}. Each operator puts it in their relay's folder, and compares the network id with the others.`,
    );
  },
};

export const inspect: Command = {
  usage: 'NETWORK_FILE',
  summary: "Check a network.json, and show its network's id and relays.",
  options: {},
  positionals: 1,
  async run({ positionals: [path = ''], print }) {
    await load();
    print(...summarise(readDirectory(path)));
  },
};

function summarise(directory: Directory): [object, string] {
  const { id, period, epochBlocks, term, relays, quorum, tolerated } = viewOf(directory).info();
  const addressed = relays.map((relay) => ({
    ...relay,
    addresses: [...new Set([...(directory.addresses[relay.id] ?? []), ...relay.addresses])],
  }));
  const committee = { relays: addressed, quorum, tolerated };
  const lines = [
    `Network: ${id}`,
    `A block every ${period} ms, and ${epochBlocks} in an epoch.`,
    ...describeCommittee(committee),
  ];
  return [{ network: id, period, epochBlocks, term, ...committee }, lines.join('\n')];
}

export function readDescriptor(path: string): Descriptor {
  const descriptor = readJson<Descriptor>(path, {
    version: VERSION_1,
    name: TEXT,
    member: TEXT,
    addresses: v.pipe(
      v.array(v.pipe(v.string(), v.check(isAddress))),
      v.nonEmpty(),
      v.maxLength(MAX_ADDRESSES),
      v.description(`1 to ${MAX_ADDRESSES} addresses like /dns/relay.example.org/tcp/443/tls/ws`),
    ),
  });
  try {
    if (relayName(descriptor.member) !== descriptor.name)
      throw new Error('its name is not the one that its keys signed');
  } catch (error) {
    throw badInput(`${path}: ${messageOf(error)}`);
  }
  return descriptor;
}

function isAddress(address: string): boolean {
  const [, kind, host = '', port] = ADDRESS.exec(address) ?? [];
  const isHost = kind === 'dns' || kind === `ip${isIP(host)}`;
  return isHost && Number(port) > 0 && Number(port) < 65_536;
}

function multiaddrOf(address: string): string {
  const url = URL.parse(address);
  if (url && /^wss?:$/.test(url.protocol) && url.href === `${url.origin}/`) {
    const [host, isSecure] = [url.hostname.replace(/^\[|\]$/g, ''), url.protocol === 'wss:'];
    const kind = host !== url.hostname ? 'ip6' : isIPv4(host) ? 'ip4' : 'dns';
    const multiaddr = `/${kind}/${host}/tcp/${url.port || (isSecure ? 443 : 80)}${isSecure ? '/tls' : ''}/ws`;
    if (isAddress(multiaddr)) return multiaddr;
  }
  throw badInput(
    `--address must be like wss://relay.example.org or ws://192.0.2.1:8701, with no path, not "${address}"`,
  );
}
