import type { Remote } from 'comlink';
import type { Limits, MeetingLimits, RoomLimits } from 'ostraka';
import type { Backend } from '../backend.ts';
import type { OfficialsApi } from '../official/useBoard.ts';
import { type Issued, type Owner, saveOrganiserLink } from '../storage/organiser.ts';
import { pageAddress } from '../ui/address.ts';
import type { Offers, OrganiserService } from '../worker/organiser-service.ts';

/** What every organiser's screen works with. */
export interface OrganiserContext {
  backend: Backend;
  service: Remote<OrganiserService>;
  officials: OfficialsApi;
  owner: Owner;
  limits: Limits;
  meetingLimits: MeetingLimits;
  roomLimits: RoomLimits;
  offers: Offers;
}

export interface IssuedProps {
  context: OrganiserContext;
  issued: Issued;
  /** Called when what this browser keeps of it has changed. */
  onChanged: () => void;
}

/** Of the organiser's page for one poll, register or meeting. */
export interface IssuedPageProps extends IssuedProps {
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
  const [limits, meetingLimits, roomLimits, offers, officials] = await Promise.all([
    backend.limits(),
    backend.meetingLimits(),
    backend.roomLimits(),
    service.offers(),
    backend.officials(),
  ]);
  return { backend, service, officials, owner, limits, meetingLimits, roomLimits, offers };
}
