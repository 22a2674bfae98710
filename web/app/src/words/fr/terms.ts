import { plural } from '../../ui/format.ts';

export const ballots = (count: number): string => plural(count, 'bulletin');
export const seats = (count: number): string => plural(count, 'siège');
