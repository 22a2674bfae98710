import type { Remote } from 'comlink';
import type { Limits, RoomLimits } from 'ostraka';
import type { Backend } from '../backend.ts';
import { type Issued, type Owner, saveDesk } from '../storage/organiser.ts';
import { pageAddress } from '../ui/address.ts';
import type { Desk } from '../worker/desk.ts';

/** What every organiser's screen works with. */
export interface Office {
  backend: Backend;
  desk: Remote<Desk>;
  owner: Owner;
  limits: Limits;
  roomLimits: RoomLimits;
}

/** Of the organiser's page for one poll, register or meeting. */
export interface IssuedPageProps {
  office: Office;
  issued: Issued;
  /** Called when what this browser keeps of it has changed. */
  onChanged: () => void;
  onDiscarded: () => void;
}

export async function openOffice(backend: Backend, secret: string, fragment: string): Promise<Office> {
  const desk = await backend.desk(secret, pageAddress());
  const owner = await desk.owner();
  await saveDesk({ ...owner, fragment });
  return { backend, desk, owner, limits: await backend.limits(), roomLimits: await backend.roomLimits() };
}
