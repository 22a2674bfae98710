import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Engine } from './engine.ts';

const bytes = Uint8Array.of(1);

/** An engine whose machine sends a vote and writes it, in that order, at every tick. */
function rig(failing?: string) {
  const events: string[] = [];
  const note = (event: string) => () => {
    if (event === failing) throw new Error('the disk is full');
    events.push(event);
  };
  const tick = () => [
    { type: 'send', to: 1, message: bytes },
    { type: 'put', key: bytes, value: bytes },
  ];
  return {
    events,
    engine: new Engine({ tick }, { put: note('put'), commit: note('commit') }, { send: note('send') }),
  };
}

test('messages leave only after the one commit that covers their steps', async () => {
  const { events, engine } = rig();
  engine.tick();
  engine.tick();
  await setImmediate();
  expect(events).toEqual(['put', 'put', 'commit', 'send', 'send']);
});

test.each(['put', 'commit'])('a failed %s stops the engine before anything leaves', async (failing) => {
  const { events, engine } = rig(failing);
  engine.tick();
  expect(await engine.failed).toMatchObject({ message: 'the disk is full' });
  engine.tick();
  await setImmediate();
  expect(events).toEqual(failing === 'put' ? [] : ['put']);
});
