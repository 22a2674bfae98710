import type { Remote } from 'comlink';
import type { Limits, RoomLimits } from 'ostraka';
import type { Backend } from '../backend.ts';
import { type Issued, type Owner, saveOrganiserLink } from '../storage/organiser.ts';
import { pageAddress } from '../ui/address.ts';
import type { OrganiserService } from '../worker/organiser-service.ts';

/** What every organiser's screen works with. */
export interface OrganiserContext {
  backend: Backend;
  service: Remote<OrganiserService>;
  owner: Owner;
  limits: Limits;
  roomLimits: RoomLimits;
}

/** Of the organiser's page for one poll, register or meeting. */
export interface IssuedPageProps {
  context: OrganiserContext;
  issued: Issued;
  /** Called when what this browser keeps of it has changed. */
  onChanged: () => void;
  onDiscarded: () => void;
}

export async function openContext(
  backend: Backend,
  secret: string,
  fragment: string,
): Promise<OrganiserContext> {
  const service = await backend.organiser(secret, pageAddress());
  const owner = await service.owner();
  await saveOrganiserLink({ ...owner, fragment });
  return { backend, service, owner, limits: await backend.limits(), roomLimits: await backend.roomLimits() };
}
