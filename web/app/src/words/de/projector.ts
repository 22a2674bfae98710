import type { Messages } from '../load.ts';

export const projectorWords: Messages['projectorWords'] = {
  join: {
    name: 'QR-Code des öffentlichen Links',
    caption: 'Scannen zum Teilnehmen oder Zusehen',
    ended: 'Scannen für die Ergebnisse',
  },
  fullScreen: 'Vollbild',
  member: {
    title: 'Sind Sie Mitglied?',
    label: 'Ihr persönlicher Link',
    hint: 'Sie haben ihn vom Vorsitz. Öffnen Sie ihn, oder fügen Sie ihn hier ein. Ohne ihn können Sie nur zusehen.',
    join: 'Teilnehmen',
    invalid: 'Dieser Link passt nicht zu dieser Versammlung',
  },
};
