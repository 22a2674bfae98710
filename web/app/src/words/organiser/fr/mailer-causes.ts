import { figure } from '../../../ui/format.ts';
import type { MailerCauses } from '../causes.ts';

const TOMORROW = 'Réessayez après minuit UTC.';

export const mailerCauses: MailerCauses = {
  'mailer-erased': () => 'Le service d’envoi a effacé les liens et les adresses de cette liste.',
  'mailer-unaware': () =>
    'Le service d’envoi ne connaît pas ces liens. Il a peut-être été restauré à partir d’une ancienne sauvegarde.',
  'link-invalid': () => 'Les relais ne tiennent pas ce lien pour valable.',
  'links-in-use': () =>
    'Les membres peuvent encore avoir besoin de leurs liens. Commencez par clore ou annuler le scrutin ouvert.',
  'not-released': () => 'Les assesseurs n’ont pas approuvé le retrait de ce lien.',
  'late-reminder': () => 'Un rappel doit précéder la clôture du vote.',
  'no-reminders': () => 'Un rappel suppose un scrutin en cours, dont les liens ont été envoyés.',
  'wrong-clock': () => 'L’horloge de cet appareil n’est pas à l’heure. Réglez-la, puis rechargez la page.',
  'many-reminders': ({ most }) =>
    `Un scrutin a au plus ${figure(most)} rappels, y compris ceux déjà envoyés.`,
  'daily-tests': ({ most }) =>
    `Le service d’envoi expédie au plus ${figure(most)} e-mails de test par jour. ${TOMORROW}`,
  'daily-resends': ({ most }) => `Un lien est renvoyé au plus ${figure(most)} fois par jour. ${TOMORROW}`,
  'daily-scopes': ({ most }) =>
    `Le service d’envoi accepte au plus ${figure(most)} nouveaux scrutins et listes de membres par jour. ${TOMORROW}`,
  'daily-links': ({ most }) =>
    `Le service d’envoi crée au plus ${figure(most)} nouveaux liens par jour. ${TOMORROW}`,
  'held-links': ({ most }) =>
    `Le service d’envoi garde au plus ${figure(most)} liens par organisateur. Closez un scrutin ou supprimez une liste de membres.`,
  'held-mails': ({ most }) =>
    `Le service d’envoi garde au plus ${figure(most)} e-mails en attente par organisateur. Attendez que d’autres soient partis.`,
  'no-mailer': () => 'Ce réseau n’a pas de service d’envoi qui crée des liens.',
  'mailer-gone': () => 'Le service d’envoi qui a créé ces liens ne sert plus ce réseau.',
  'lost-link': () => 'Le service d’envoi a perdu ce lien et ne peut pas le retirer. Il reste valable.',
  'lost-links': ({ names }) =>
    `Le service d’envoi a perdu des liens. Remplacez d’abord ceux de ${names.join(', ')}.`,
};
