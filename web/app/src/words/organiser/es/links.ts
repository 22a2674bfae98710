import { figure, plural } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const linkWords: Messages['linkWords'] = {
  kinds: {
    poll: {
      warning:
        'Envíe cada enlace en privado, a una sola persona. Quien guarde los enlaces puede ver quién ha votado y votar en su lugar. Votando con los demás enlaces, podría conocer el voto de alguien. Borre sus copias tras enviarlos, y recuerde que su carpeta de enviados conserva cada enlace.',
      afterDeleting:
        'Los enlaces enviados siguen funcionando. Ya no podrá reenviar ninguno, ni añadir, sustituir o quitar votantes. Aún podrá cerrar la votación y ver su resultado. Lo que haya en copias de seguridad, archivos descargados y su carpeta de enviados sigue ahí hasta que lo borre.',
      deleted: 'Los enlaces y los nombres se han borrado de este navegador.',
    },
    register: {
      warning:
        'Entregue cada enlace en privado, a una sola persona. Sirve para todas las votaciones y reuniones de sus miembros. Si usted creó las claves, quien guarde los enlaces puede ver quién ha votado y votar en su lugar. Votando con los demás enlaces, podría conocer el voto de alguien. Su carpeta de enviados conserva cada enlace que envíe.',
      afterDeleting: '',
      deleted: 'Este navegador no tiene los miembros. Restaure una copia de seguridad.',
    },
    meeting: {
      warning:
        'Entregue cada enlace en privado, a una sola persona, y no proyecte esta lista. Vale para toda la reunión. Quien guarde los enlaces puede registrarse y votar en lugar de otro, y registrándose con los demás enlaces podría conocer el voto de un miembro. Su carpeta de enviados conserva cada enlace que envíe.',
      afterDeleting:
        'Los enlaces enviados siguen funcionando. Ya no podrá reenviar ninguno, ni celebrar otra reunión con esta lista. Aún podrá presidir esta, y los nombres se conservan. Lo que haya en copias de seguridad, archivos descargados y su carpeta de enviados sigue ahí hasta que lo borre.',
      deleted: 'Los enlaces se han borrado de este navegador.',
    },
  },
  people: {
    voters: {
      name: 'Los votantes',
      inline: (number) => `el votante ${number}`,
      search: (isMailed) => `Buscar un votante por nombre${isMailed ? ', dirección' : ''} o número`,
      none: 'Ningún votante coincide.',
      file: 'enlaces-votantes',
    },
    members: {
      name: 'Los miembros',
      inline: (number) => `el miembro ${number}`,
      search: (isMailed) => `Buscar un miembro por nombre${isMailed ? ', dirección' : ''} o número`,
      none: 'Ningún miembro coincide.',
      file: 'enlaces-miembros',
    },
  },
  own: {
    backup: {
      summary: 'Haga una copia de seguridad antes de enviar los enlaces',
      text: 'Solo existen en este navegador. Sin ellos no podrá reenviar ninguno.',
    },
    warning: 'Cada enlace es el voto de una persona',
    copy: 'Copiar todos los enlaces',
    download: 'Descargar como CSV',
    print: 'Imprimir los códigos QR',
    printRest: 'Imprimir para quienes no tienen dirección',
    merge: (command) => [
      'Para enviar los enlaces, use el archivo CSV en la combinación de correspondencia de su programa de correo, o con ',
      command,
      '. Reenviar a alguien su enlace nunca le da un segundo voto.',
    ],
    delete: {
      label: 'Borrar los enlaces de este navegador',
      question: '¿Borrar los enlaces?',
      yes: 'Borrar los enlaces',
    },
  },
  mailed: {
    noLinks:
      'Usted no tiene ninguno de los enlaces enviados, así que no puede votar con ellos ni consultar quién ha votado.',
    erased: 'El servicio de correo borra sus enlaces y direcciones al terminar la votación.',
    backup: {
      summary: 'Haga una copia de seguridad de esta lista',
      text: (isRegister) =>
        `Solo este navegador sabe de quién es cada enlace. Sin eso, los enlaces enviados siguen votando, pero usted no puede enviar, añadir, sustituir ni quitar ninguno${isRegister ? ', ni celebrar otra votación' : ''}.`,
    },
    cards: {
      title: (count) =>
        `${plural(count, 'persona necesita', 'personas necesitan')} que usted le${count === 1 ? '' : 's'} dé una tarjeta`,
      text: 'Usted creó los enlaces de quienes no tienen dirección, y sus páginas lo dicen. Quien guarde uno de ellos puede votar con él y ver si ha votado, así que entregue cada tarjeta en privado.',
      print: (count) => `Imprimir ${plural(count, 'tarjeta')}`,
    },
    delete: {
      label: 'Borrar la lista de este navegador',
      question: '¿Borrar la lista?',
      yes: 'Borrar la lista',
      text: 'Se borran sus nombres, direcciones y tarjetas. El resultado se conserva. Lo que haya en copias de seguridad sigue ahí hasta que lo borre.',
    },
  },
  pages: {
    show: 'Mostrar',
    all: 'Todos',
    card: 'Quienes tienen tarjeta',
    failed: 'La lista no se puede mostrar',
    loading: 'Cargando la lista…',
    previous: 'Anteriores',
    next: 'Siguientes',
    range: (first, last, all) => `${figure(first)} a ${figure(last)} de ${figure(all)}`,
  },
  row: {
    linkFor: (name) => `Enlace para ${name}`,
    copy: 'Copiar',
    copyNamed: (name) => `Copiar: ${name}`,
    card: 'Recibe una tarjeta de usted',
    print: 'Imprimir la tarjeta',
    printNamed: (name) => `Imprimir la tarjeta de ${name}`,
    notPrinted: 'La tarjeta no se imprimió',
    resend: 'Reenviar',
    resendNamed: (name) => `Reenviar a ${name}`,
    resent: 'Reenviado',
    notResent: 'No se reenvió',
    qr: {
      show: 'QR',
      name: (owner) => `Código QR para ${owner}`,
      text: 'Muéstreselo solo a esta persona. Quien lo escanee puede votar en su lugar.',
      close: 'Listo',
    },
    public: 'Enlace público',
    project: 'Abrir la vista para el proyector',
  },
  printing: {
    language: 'Idioma de las tarjetas',
    tooMany: (most) =>
      `Aquí se imprimen como mucho ${figure(most)} códigos. Use el archivo CSV en una combinación de correspondencia.`,
    noFingerprint:
      'Cada tarjeta lleva la huella de la votación, y los relés aún no la han dado. Inténtelo de nuevo.',
    notLoaded: 'No se pudo cargar el idioma de las tarjetas. Recargue la página e inténtelo de nuevo.',
  },
};
