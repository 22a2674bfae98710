/** Where these pages are, which is where every link leads. */
export const pageAddress = (): string => location.origin + location.pathname;

/** Whether links to these pages would lead nowhere on another device. */
export const isLoopback = (): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
