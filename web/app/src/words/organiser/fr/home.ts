import { plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const homeWords: Messages['homeWords'] = {
  page: {
    title: 'Des votes anonymes que chacun peut vérifier',
    lead: 'Chaque personne de la liste vote une fois, depuis son navigateur. Les bulletins sont scellés et ne portent aucun nom, plusieurs relais les mélangent avant leur ouverture, et votre appareil peut vérifier chaque étape.',
    kept: {
      title: 'Conservé dans ce navigateur',
      link: 'Les scrutins que vous organisez',
      summary: (meetings, polls, network, latest) =>
        `${meetings > 0 ? `${plural(meetings, 'réunion')} et ` : ''}${plural(polls, 'scrutin')} sur le réseau ${network}${latest ? `, dernièrement « ${latest} »` : ''}`,
    },
    vote: {
      title: 'Pour voter',
      text: 'Ouvrez le lien personnel que l’organisateur ou la présidence vous a envoyé. Il ne faut ni compte ni mot de passe.',
    },
    organise: 'Pour organiser un scrutin, une réunion ou un tirage',
    ask: {
      link: 'Demander à organiser',
      text: (link) => [link, ', ou ouvrir le lien d’organisateur qui vous a été remis.'],
    },
    noDesk: (command) => [
      'Demandez un lien d’organisateur à qui gère ce site. Si c’est vous, ',
      command,
      ' en affiche un.',
    ],
    restore: {
      link: 'Restaurer une sauvegarde',
      text: (link) => [link, ' faite dans un autre navigateur.'],
    },
    check: 'Pour vérifier un résultat',
    record: {
      link: 'Vérifier le dossier d’un scrutin ou le procès-verbal d’une réunion',
      text: (link) => [link, ', le fichier à télécharger sous chaque résultat.'],
    },
    draw: {
      link: 'Vérifier un tirage',
      text: (link) => [link, ' reçu sous forme de fichier. Le lien d’un tirage se vérifie tout seul.'],
    },
    beacon: {
      title: 'La balise aléatoire',
      link: 'Observer la balise (en anglais)',
      text: (link) => [
        link,
        ', dont les valeurs aléatoires publiques décident des tirages et départagent les égalités.',
      ],
    },
  },
  sample: {
    title: 'Voir comment cela marche',
    text: 'Votez dans un vrai scrutin sur cette machine, avec cinq votants simulés, et vérifiez son résultat.',
    open: 'Essayer un scrutin d’exemple',
    opening: 'Ouverture…',
    failed: 'Il n’a pas pu être ouvert',
  },
  admission: {
    unknown: {
      title: 'Demander à organiser',
      text: (operator) => [
        operator,
        ' gère ce site, et décide qui peut y ouvrir des scrutins et des réunions.',
      ],
    },
    waiting: {
      title: 'Votre demande est envoyée',
      code: (operator) => [
        'Prévenez ',
        operator,
        ' de votre demande, et donnez-lui ce code, qui montre qu’elle vient de vous :',
      ],
      text: 'Cette page continuera toute seule dès votre admission. Son adresse est votre lien d’organisateur, que l’exploitant ne voit jamais. Enregistrez-le avant de fermer la page, et gardez-le secret.',
      copy: 'Copier mon lien d’organisateur',
    },
    meanwhile: 'Préparer un scrutin en attendant',
    admitted: {
      title: 'Votre demande est acceptée',
      text: 'Les relais en prennent note, ce qui demande quelques secondes.',
    },
    declined: {
      title: 'Votre demande a été refusée',
      link: 'refaites une demande',
      text: (operator, link) => ['Si c’est une erreur, parlez-en avec ', operator, ', puis ', link, '.'],
    },
    revoked: {
      title: 'Ce lien n’ouvre plus de scrutins',
      link: 'faites une demande avec un nouveau lien',
      text: (operator, link) => [
        operator,
        ' a retiré son admission. Ses scrutins ouverts continuent, et vous pouvez encore les clore. Pour en ouvrir d’autres, ',
        link,
        '.',
      ],
      look: 'Aller à vos scrutins',
    },
    name: 'Votre nom',
    note: 'L’usage que vous en feriez',
    noteHint: 'Facultatif. Seul l’exploitant le lit.',
    failed: 'Votre demande n’a pas été envoyée',
    unconfirmed: {
      title: 'Votre demande n’est pas confirmée',
      text: 'Le serveur n’a pas répondu. Vérifiez votre connexion, puis réessayez.',
    },
    send: 'Envoyer la demande',
  },
  lost: {
    titles: {
      poll: 'Les relais n’ont pas ce scrutin',
      register: 'Les relais n’ont pas cette liste de membres',
      meeting: 'Les relais n’ont pas cette réunion',
    },
    text: 'Si cela dure, demandez à qui gère ce site s’il a été restauré à partir d’une ancienne sauvegarde. Les votes sont alors perdus, et les liens ne fonctionnent plus. Recommencez, et envoyez les nouveaux liens.',
  },
  backup: {
    passphrase: 'Phrase secrète',
    hint: 'Quatre mots sans rapport suffisent. Notez-la : personne ne peut la retrouver, et avec le fichier elle donne vos listes et tous les liens que vous avez créés vous-même.',
    repeated: 'Répétez la phrase secrète',
    differ: 'Les deux phrases secrètes diffèrent.',
    failed: 'Aucune sauvegarde n’a été faite',
    download: 'Télécharger une sauvegarde',
    file: 'organisateur',
    saved: {
      title: 'La sauvegarde est dans vos téléchargements',
      text: 'Copiez-la ailleurs. Pour l’utiliser, choisissez « Restaurer une sauvegarde » sur la page d’accueil.',
    },
  },
  restore: {
    title: 'Restaurer une sauvegarde',
    text: 'Cela apporte dans ce navigateur les scrutins, réunions, tirages et liens d’un organisateur, sans rien supprimer. Le fichier n’est envoyé nulle part.',
    choose: 'Choisir la sauvegarde',
    failed: 'Rien n’a été restauré',
    submit: 'Restaurer',
  },
};
