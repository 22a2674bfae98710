import { type Browser, chromium, firefox } from '@playwright/test';

export type Engine = 'chromium' | 'firefox';

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--disable-gpu',
];

/** What each window would load for its own toolbar, at about the cost of our page. */
const CHROMIUM_UNUSED = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'PreloadTopChromeWebUI',
  'InitialWebUI',
  'WebUIReloadButton',
  'SpareRendererForSitePerProcess',
  'MediaRouter',
  'Translate',
  'OptimizationHints',
  'GlobalMediaControls',
  'LensOverlay',
];

/** Browsers hide their addresses behind mDNS names, which need a network that carries multicast. */
const CHROMIUM_WEBRTC = 'WebRtcHideLocalIpsWithMdns';
const FIREFOX_WEBRTC = {
  'media.peerconnection.ice.obfuscate_host_addresses': false,
  // A busy machine takes more than the usual 5 seconds to pass on the far side's addresses.
  'media.peerconnection.ice.trickle_grace_period': 20_000,
};

export function launch(engine: Engine): Promise<Browser> {
  if (engine === 'chromium')
    return chromium.launch({
      executablePath: process.env.OSTRAKA_CHROMIUM,
      args: [...QUIET, `--disable-features=${[CHROMIUM_WEBRTC, ...CHROMIUM_UNUSED]}`],
    });
  const executablePath = process.env.OSTRAKA_FIREFOX;
  return firefox.launch({
    firefoxUserPrefs: FIREFOX_WEBRTC,
    ...(executablePath && { channel: 'moz-firefox', executablePath }),
  });
}
