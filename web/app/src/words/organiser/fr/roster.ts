import { figure } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const rosterWords: Messages['rosterWords'] = {
  editor: {
    title: 'Vos membres',
    what: 'Dressez une seule fois la liste de vos membres. Chacun reçoit un seul lien pour tous vos scrutins et réunions, et vous pouvez à tout moment ajouter, remplacer ou retirer des personnes.',
    titleHint: 'Il est public. Les noms des membres ne le sont pas.',
    maker: 'Qui crée les clés de vote',
    mailed: {
      label: 'Le service d’envoi',
      hint: 'Il envoie chaque lien, et vous n’en recevez aucun. Vous ne créez que les liens des membres sans adresse.',
    },
    issued: { label: 'Moi, et je distribue les liens' },
    enrolled: {
      label: 'L’appareil de chaque membre',
      hint: 'Un lien est une invitation, avec laquelle l’appareil du membre crée une clé que vous ne recevez jamais. Les membres doivent le faire avant que vous ne créiez un scrutin, et garder la clé.',
    },
    creating: 'Création des liens des membres…',
    failed: 'La liste n’a pas été enregistrée',
    create: 'Enregistrer les membres',
  },
  copy: {
    title: 'Enregistrez une copie de votre liste de membres',
    why: (isMailed) =>
      `${isMailed ? 'Votre liste de membres n’existe' : 'Vos membres et leurs liens n’existent'} que dans ce navigateur, qui peut effacer ses données : Safari le fait après sept jours sans visite. Sans copie, vous ne pourriez plus tenir de vote avec ces liens.`,
    next: 'Continuer',
  },
  page: {
    context: (count) => (count === 1 ? 'Votre membre' : `Vos ${figure(count)} membres`),
    unsent: 'Les membres n’ont pas encore de liens',
    unenrolled: '(inscription à faire)',
    enrolled: (count, of) => `Inscriptions : ${figure(count)} sur ${figure(of)}.`,
    onlyEnrolled: 'Un scrutin est ouvert à ceux qui sont inscrits à sa création.',
    projector:
      'Le lien public montre un code à scanner, le temps restant et chaque résultat. Il ne permet pas de voter.',
    delete: {
      label: 'Supprimer cette liste',
      question: 'Supprimer définitivement cette liste de membres ?',
      yes: 'La supprimer définitivement',
      mailed:
        'Ses noms, adresses et liens sont effacés ici et au service d’envoi. Aucune sauvegarde ne peut rétablir les liens envoyés.',
      own: 'Ses noms, adresses et liens sont supprimés de ce navigateur. Les copies dans les sauvegardes restent tant que vous ne les supprimez pas.',
      after: 'Vous ne pourrez plus tenir de scrutin avec elle. Ses résultats restent publics.',
      busy: 'Suppression…',
      refused: 'La liste n’a pas été supprimée',
      unconfirmed: 'La suppression n’est pas confirmée',
    },
  },
};
