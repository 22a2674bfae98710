import type { Backend } from '../backend.ts';
import type { Scene } from '../meeting/scene.ts';
import type { AttendeeSight } from '../worker/rooms.ts';

/** What every member's screen works with. */
export interface Attending {
  backend: Backend;
  attendee: AttendeeSight;
  scene: Scene;
}
