import type { ComponentChildren, VNode } from 'preact';
import type { Backend } from '../backend.ts';
import type { Failure } from '../failure.ts';
import { Fit } from '../meeting/Fit.tsx';
import { Floor, interludeOf } from '../meeting/Floor.tsx';
import { Headcount } from '../meeting/Headcount.tsx';
import { Items } from '../meeting/Items.tsx';
import type { Scene } from '../meeting/scene.ts';
import { pageAddress } from '../ui/address.ts';
import { Fingerprint } from '../ui/Fingerprint.tsx';
import { Trouble } from '../ui/Problem.tsx';
import { QrCode } from '../ui/QrCode.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useWakeLock } from '../ui/useWakeLock.ts';
import { projectorWords as words } from '../words/index.ts';

interface Props {
  backend: Backend;
  /** Of the public link. */
  fragment: string;
  scene: Scene;
  trouble: Failure | undefined;
  /** The way in for a member. */
  join: ComponentChildren;
  /** In place of the scene's floor. */
  floor?: VNode | undefined;
  /** Below what the projector shows. */
  children: ComponentChildren;
}

/** A public link. On a wide screen the hall fills the window, and nothing in it needs scrolling. */
export function Projector({ backend, fragment, scene, trouble, join, floor, children }: Props): VNode {
  const [isLive, interlude] = [scene.stage !== 'adjourned', interludeOf(scene)];
  const poll = interlude ? undefined : scene.floor?.poll?.status;
  useWakeLock(isLive);
  const fill = (): void => {
    scrollTo(0, 0);
    document.documentElement.requestFullscreen().catch(() => undefined);
  };
  return (
    <div class="projector">
      <div class="outage">
        <Trouble trouble={trouble} />
      </div>
      <Screen title={scene.title}>
        {isLive && <div class="way-in">{join}</div>}
        <div class={interlude === 'open' || interlude === 'convened' ? 'hall gathering' : 'hall'}>
          {floor ?? <Floor scene={scene} isUnfolded />}
          <Fit name="side">
            <figure class="invitation">
              <QrCode text={`${pageAddress()}#${fragment}`} name={words.join.name} />
              <figcaption>{isLive ? words.join.caption : words.join.ended}</figcaption>
            </figure>
            {scene.stage === 'open' && <Headcount scene={scene} />}
            {poll && <Fingerprint backend={backend} status={poll} />}
          </Fit>
        </div>
        <div class="foyer">
          {document.fullscreenEnabled && (
            <button type="button" class="full-screen" onClick={fill}>
              {words.fullScreen}
            </button>
          )}
          <Items scene={scene} />
          {children}
        </div>
      </Screen>
    </div>
  );
}
