import { figure } from '../../../ui/format.ts';
import type { Messages } from '../load.ts';

export const rosterWords: Messages['rosterWords'] = {
  editor: {
    title: 'Sus miembros',
    what: 'Haga una sola vez la lista de sus miembros. Cada cual recibe un solo enlace para todas sus votaciones y reuniones, y usted puede añadir, sustituir o quitar personas en cualquier momento.',
    titleHint: 'Es público. Los nombres de los miembros no lo son.',
    maker: 'Quién crea las claves de voto',
    mailed: {
      label: 'El servicio de correo',
      hint: 'Envía cada enlace, y usted no recibe ninguno. Usted solo crea los de los miembros sin dirección.',
    },
    issued: { label: 'Yo, y reparto los enlaces' },
    enrolled: {
      label: 'El dispositivo de cada miembro',
      hint: 'Un enlace es una invitación, con la que el dispositivo del miembro crea una clave que usted nunca recibe. Los miembros deben hacerlo antes de que usted cree una votación, y conservar la clave.',
    },
    creating: 'Creando los enlaces de los miembros…',
    failed: 'La lista no se guardó',
    create: 'Guardar los miembros',
  },
  copy: {
    title: 'Guarde una copia de su lista de miembros',
    why: (isMailed) =>
      `${isMailed ? 'Su lista de miembros solo existe' : 'Sus miembros y sus enlaces solo existen'} en este navegador, que puede borrar lo que guarda: Safari lo hace tras siete días sin visitas. Sin una copia, no podría celebrar más votaciones con estos enlaces.`,
    next: 'Continuar',
  },
  page: {
    context: (count) => (count === 1 ? 'Su miembro' : `Sus ${figure(count)} miembros`),
    unsent: 'Los miembros aún no tienen enlaces',
    unenrolled: '(aún sin inscribir)',
    enrolled: (count, of) => `Inscripciones: ${figure(count)} de ${figure(of)}.`,
    onlyEnrolled: 'En una votación participan quienes estén inscritos al crearla.',
    projector:
      'El enlace público muestra un código para escanear, el tiempo restante y cada resultado. No sirve para votar.',
    delete: {
      label: 'Borrar esta lista',
      question: '¿Borrar esta lista de miembros para siempre?',
      yes: 'Borrarla para siempre',
      mailed:
        'Sus nombres, direcciones y enlaces se borran aquí y en el servicio de correo. Ninguna copia puede recuperar los enlaces enviados.',
      own: 'Sus nombres, direcciones y enlaces se borran de este navegador. Lo que haya en copias de seguridad sigue ahí hasta que lo borre.',
      after: 'No podrá celebrar más votaciones con ella. Sus resultados siguen siendo públicos.',
      busy: 'Borrándola…',
      refused: 'La lista no se borró',
      unconfirmed: 'El borrado no está confirmado',
    },
  },
};
