/** Shown in place of every page, so they are apart from the other messages. */
export const browserWords = {
  tooOld: {
    title: 'This browser is too old',
    why: 'Ballots are encrypted and checked on your own device, and this browser cannot do that.',
    remedy:
      'You need iOS 16.4 or later on an iPhone or iPad. Elsewhere you need at least Safari 16.4, Chrome 110, Edge 110 or Firefox 115.',
  },
  switchedOff: {
    title: 'This browser has WebAssembly switched off',
    why: 'Ballots are encrypted and checked on your own device, which needs WebAssembly.',
    remedy:
      'Apple’s Lockdown Mode and the strictest security settings of other browsers switch it off. Make an exception for this site, and reload the page.',
  },
  elsewhere: 'You can also open the same link on another device.',
};
