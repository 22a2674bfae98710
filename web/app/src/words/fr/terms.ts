import { plural } from '../../ui/format.ts';

export const ballots = (count: number): string => plural(count, 'bulletin');
