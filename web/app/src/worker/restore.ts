import { decodeLink, load, MAX_ORGANISER_FILE, unlockOrganiserFile } from 'ostraka';
import { publicKey } from 'ostraka/core';
import { refusal } from '../failure.ts';
import { merge } from '../storage/backup.ts';
import { saveOrganiserLink } from '../storage/organiser.ts';
import { readUpTo } from '../ui/read.ts';

/** Puts a backup into this browser, with no network. Gives the fragment of its organiser link. */
export async function restore(file: Blob, passphrase: string): Promise<string> {
  const data = await unlockOrganiserFile(await readUpTo(file, MAX_ORGANISER_FILE), passphrase);
  await load();
  const fragment = new URL(data.link).hash.slice(1);
  const link = decodeLink(fragment);
  if (link.role !== 'organiser') throw refusal('invalid-input', 'the backup holds no organiser link');
  const owner = { network: link.network, organiser: publicKey(link.network, link.secret) };
  await merge(owner, data);
  await saveOrganiserLink({ ...owner, fragment });
  return fragment;
}
